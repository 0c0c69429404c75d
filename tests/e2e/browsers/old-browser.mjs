// Stands in for a browser that answers the first call on its pipe with the product in PRODUCT.
import { Socket } from "node:net";

const pipe = new Socket({ fd: 3 });
pipe.once("data", (data) => {
  const { id } = JSON.parse(data.toString().split("\0")[0]);
  pipe.write(`${JSON.stringify({ id, result: { product: process.env.PRODUCT } })}\0`);
});
