const { describe, expect, it } = globalThis;

describe("group", () => {
  it("passes", () => expect(1).toBe(1));
  it("fails", () => expect("ok 9 - not a test").toBe(2));
  it.skip("is skipped", () => {});
  it.todo("is to do");
  describe("inner", () => it("passes", () => expect(2).toBe(2)));
});
it("times out", () => new Promise(() => {}), 10);
