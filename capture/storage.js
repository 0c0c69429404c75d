/**
 * Puts a storage state's entries into localStorage before the page's scripts run. What the page stored stays.
 * @param {{origin: string, localStorage: {name: string, value: string}[]}[]} origins
 */
export function start(origins) {
  for (const { name, value } of origins.flatMap((entry) => (entry.origin === origin ? entry.localStorage : [])))
    if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
}
