<testsuites><testsuite name="old bugs" tests="1"><testcase name="stays fixed"/></testsuite></testsuites>
