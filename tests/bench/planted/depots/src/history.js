const journal = new Array(300_000).fill({ depot: "North", stock: 12.5 });

export function saveHistory() {
  const text = JSON.stringify(journal.slice(-10));
  return JSON.parse(text).at(-1).depot;
}
