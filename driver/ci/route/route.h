/* Which CI jobs a change needs. */
#pragma once

#include "ci/checklist.h"

struct path_class {
    const char *name;
    string_list paths, jobs;
};

struct route_rules {
    int schema_version;
    string_list jobs;
    const char *hygiene, *performance, *package; /* the jobs with these roles */
    LIST(struct path_class) classes;
    string_list documentation; /* patterns */
    string_list broad;         /* jobs */
    const char *sha256;
};

/* The classes that every rules file has. */
#define CLASS_EVERYTHING "everything"
#define CLASS_BROAD "broad"
#define CLASS_DOCUMENTATION "documentation"

struct changed_path {
    const char *path;
    bool executable; /* before or after */
};
typedef LIST(struct changed_path) changed_paths;

struct job_choice {
    const char *name;
    bool selected;
};

struct route_plan {
    int schema_version;
    const char *rules_sha256, *reason, *from, *head;
    int changed_count;
    string_list classes;
    LIST(struct job_choice) jobs;
    string_list first, alone, fan_out; /* the selected jobs, in the order in which they run */
};
