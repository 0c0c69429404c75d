const functions = [{ name: "decode", complexity: 2, maintainability: 90 }];
console.log(JSON.stringify({ functions, files: [{ name: "tiles.mjs", lines: 40, duplicatedLines: 0 }] }));
