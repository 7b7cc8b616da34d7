import { writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

/** Compiles the kernels to WebAssembly, and wraps the bytes in a module that any bundle can carry. */
export async function buildKernels() {
  let bytes;
  // Once any memory has grown, V8 checks each use of every typed array. So it starts at 32 MB, which cost nothing until used.
  // Without a maximum, Node 26 reserves 4 GB of address space for each. The engine grows it to 1.25 GB at most.
  const memory = "--initialMemory 512 --maximumMemory 20480";
  const flags = `-O3 --converge --noAssert --runtime stub --enable simd ${memory}`.split(" ");
  const { error, stderr } = await asc.main(
    ["src/engine/simulate/kernels/index.ts", "--outFile", "kernels.wasm", ...flags],
    {
      writeFile: (_, contents) => {
        bytes = contents;
      },
    },
  );
  if (error) throw new Error(`${error.message}\n${stderr}`);
  writeFileSync(
    "src/engine/simulate/kernels.generated.ts",
    `// Built from kernels/ by \`npm run build\`.\nexport const KERNELS = new Uint8Array([${bytes}]);\n`,
  );
}
