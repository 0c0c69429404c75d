// An OGC API Features service and a STAC API, as their specifications describe them, and a test authority.
import { execFileSync } from "node:child_process";

export const feature = { type: "Feature", id: "a", geometry: null, properties: {} };
const link = (rel, href, type = "application/json", more = {}) => ({ rel, href, type, ...more });

/** The documents by path. Links are relative or whole, and come with the decoys that real services have. */
export const documents = (origin) => ({
  "/ogc": {
    title: "Lakes",
    links: [
      link("conformance", "ogc/conformance.html", "text/html"),
      link("http://www.opengis.net/def/rel/ogc/1.0/conformance", "ogc/conformance"),
      link("data", `${origin}/ogc/collections`),
    ],
  },
  "/ogc/conformance": { conformsTo: ["http://www.opengis.net/spec/ogcapi-features-1/1.0/conf/core"] },
  "/ogc/collections": {
    links: [],
    collections: [
      { id: "catalogue", itemType: "record", links: [] },
      {
        id: "lakes",
        extent: { temporal: { interval: [[null, "2020-02-03T04:05:06.7+01:00"]] } },
        links: [link("items", "collections/lakes/items?limit=10&f=json", "application/geo+json")],
      },
    ],
  },
  "/ogc/collections/lakes/items": {
    type: "FeatureCollection",
    timeStamp: new Date().toISOString(),
    features: [feature],
  },
  "/stac": {
    type: "Catalog",
    stac_version: "1.1.0",
    id: "scenes",
    conformsTo: ["https://api.stacspec.org/v1.0.0/core", "https://api.stacspec.org/v1.0.0/item-search"],
    links: [
      link("search", "/stac/search", "application/geo+json", { method: "GET" }),
      link("search", "/stac/post-only", "application/geo+json", { method: "POST" }),
    ],
  },
  "/stac/search": {
    type: "FeatureCollection",
    features: [
      {
        ...feature,
        stac_version: "1.1.0",
        assets: {},
        collection: "a b",
        properties: { datetime: new Date().toISOString() },
      },
    ],
  },
});

/** A handler for both services. `changes` has other documents, or handlers, by path. */
export const services =
  (changes = {}) =>
  (request, response) => {
    const origin = `http${request.socket.encrypted ? "s" : ""}://${request.headers.host}`;
    const answer = { ...documents(origin), ...changes }[new URL(request.url, origin).pathname];
    if (typeof answer === "function") return answer(request, response);
    response.writeHead(answer ? 200 : 404, {
      "content-type": "application/json",
      etag: '"v7"',
      "last-modified": "Mon, 03 Feb 2020 00:00:00 GMT",
    });
    response.end(JSON.stringify(answer));
  };

/** Writes ca.pem, and gives a function that issues a certificate for a name such as IP:127.0.0.1. */
export function authorityIn(t) {
  const request = (name, ...more) =>
    execFileSync(
      "openssl",
      [
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-subj",
        `/CN=${name}`,
        "-keyout",
        `${name}.key`,
        "-out",
        `${name}.pem`,
        ...more,
      ],
      { cwd: t.folder, stdio: "pipe" },
    );
  request("ca");
  return (name) => {
    request("leaf", "-CA", "ca.pem", "-CAkey", "ca.key", "-addext", `subjectAltName=${name}`);
    return { key: t.read("leaf.key"), cert: t.read("leaf.pem") };
  };
}
