/** The global that deck.gl's script bundles share. */
declare const deck: typeof import("@deck.gl/core") & typeof import("@deck.gl/layers");
