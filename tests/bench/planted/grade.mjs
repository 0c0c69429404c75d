import { harmlessNames } from "./changes.mjs";

/** "named" if the first line names the change, "wrong" if any line blames something else, and otherwise "missed". */
export function grade(change, causes = []) {
  const claims = causes.filter((line) => !line.startsWith("possibly "));
  if (claims.some((line) => harmlessNames.test(line) || change.innocent.test(line))) return "wrong";
  return claims.length && change.first.test(causes[0]) ? "named" : "missed";
}
