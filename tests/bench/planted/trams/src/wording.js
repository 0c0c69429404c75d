export function statusText(count, noun) {
  if (count < 0) return "Nothing was found";
  return `${count} ${noun}`;
}
