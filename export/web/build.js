// Builds site/ from src/, kernels/ and LiteRT.js's package. With --check, it fails if the files there are not what it would write.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import asc from "assemblyscript/asc";
import { buildSync } from "esbuild";

const options = "kernels/image-kernels.ts --outFile build/kernels.wasm -O3 --runtime stub --enable simd";
const { error } = await asc.main(options.split(" "), { stderr: process.stderr });
if (error) throw error;

// Hosts unpack a .gz on the way, so the packed files end in .gzip.
const entryPoints = { app: "src/page/app.ts", worker: "src/worker.ts", offline: "src/offline.ts" };
const { outputFiles } = buildSync({
  entryPoints,
  outdir: "site",
  bundle: true,
  minify: true,
  loader: { ".wasm": "binary" },
  target: "es2022",
  write: false,
});
const files = outputFiles.map(({ path, contents }) => [path, contents]);
for (const name of ["compat_", "", "threaded_"].map((kind) => `litert_wasm_${kind}internal`))
  for (const [ending, kept] of [
    ["js", "js"],
    ["wasm", "wasm.gzip"],
  ])
    files.push([`site/litert/${name}.${kept}`, readFileSync(`node_modules/@litertjs/core/wasm/${name}.${ending}`)]);

mkdirSync("site/litert", { recursive: true });
for (const [path, content] of files) {
  const isPacked = path.endsWith(".gzip");
  if (!process.argv.includes("--check")) writeFileSync(path, isPacked ? gzipSync(content, { level: 9 }) : content);
  else if (!(isPacked ? gunzipSync(readFileSync(path)) : readFileSync(path)).equals(content))
    throw new Error(`${path} is stale: run npm run build`);
}
