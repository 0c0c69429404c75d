// Reaching a library's objects as they are made, in a page that exposes none. Minifiers keep the names of properties.
const { defineProperty } = Reflect;

/**
 * Tells of each object when it is first given a property of this name, through a setter that every object inherits.
 * @param {string} name one that nothing but the library uses
 * @param {(object: any) => void} observer
 */
export function whenAnyAssigns(name, observer) {
  defineProperty(Object.prototype, name, {
    configurable: true,
    set(value) {
      defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      observer(this);
    },
  });
}

/**
 * Tells of each object that is stored in one property from now on.
 * @param {any} owner
 * @param {string} name
 * @param {(value: any) => void} observer
 */
export function whenAssigned(owner, name, observer) {
  let value = owner[name];
  defineProperty(owner, name, {
    configurable: true,
    enumerable: true,
    get: () => value,
    set(next) {
      value = next;
      if (next) observer(next);
    },
  });
}
