import assert from "node:assert/strict";
import { describe, it, test } from "node:test";

describe("group", () => {
  it("passes", () => {});
  it("passes with a # skip in its name", () => {});
  it("fails", () => assert.fail("ok 9 - not a test\n1..1\n..."));
  it.skip("is skipped", () => {});
  it.todo("is to do");
  describe("inner", () => it("passes", () => console.log("ok 7 - printed")));
});
test("times out", { timeout: 10 }, () => new Promise((resolve) => setTimeout(resolve, 200)));
