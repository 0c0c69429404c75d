// For mocha, whose functions are globals. HOOK names a hook that is to throw, and TITLE gives that hook a title.
const { describe, it } = globalThis;
const { HOOK, TITLE } = process.env;

function broken() {
  throw new Error("broken");
}

it("stands alone", () => {});
describe("group", () => {
  if (HOOK) globalThis[HOOK](...(TITLE ? [TITLE] : []), broken);
  it("passes", () => {});
  it("fails", broken);
  it.skip("is skipped", () => {});
  it("is to do");
  describe("inner", () => it("passes too", () => {}));
});
describe.skip("retired", () => it("never runs", () => {}));
