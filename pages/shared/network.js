/** @param {string | URL} url */
export async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${new URL(response.url).pathname} answered ${response.status}`);
  return response;
}

/** @param {string | URL} url */
export async function fetchJson(url) {
  return (await fetchOk(url)).json();
}
