import { streamOf } from "../../dice/stream.ts";
import { TooLarge, unlessTooLarge } from "../../errors.ts";
import { KERNELS } from "./kernels.generated.ts";
import { GENERATOR, HEAP, SEED } from "./layout.ts";

interface Kernels {
  memory: WebAssembly.Memory;
  makeNoise(bytes: number): void;
  fillNoise(address: number, bytes: number): void;
  stepAll(...addressesAndSizes: number[]): void;
  addSpent(trials: number, spent: number, sums: number, rate: number): void;
  takeCensus(trials: number): number;
  playAll(...addressesAndSizes: number[]): number;
}

const PAGE = 65_536;
const MOST_BYTES = 1 << 30;

function instantiated(): Kernels {
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(KERNELS)).exports as unknown as Kernels;
  } catch (error) {
    throw new TooLarge(
      error instanceof RangeError
        ? "WebAssembly cannot reserve its address space (raise `ulimit -v`, or give Node --disable-wasm-trap-handler)"
        : "WebAssembly is turned off or too old here",
    );
  }
}

/** The kernels and their memory. The views go stale when memory grows, so read them after `claim`. */
export class Machine {
  /** Making one costs more than a small case does, so they are handed on. */
  private static readonly spare: Machine[] = [];

  /** An empty machine, which is the caller's alone until `release`. */
  static acquire(): Machine {
    return Machine.spare.pop() ?? new Machine();
  }

  static isAvailable(): boolean {
    return !(unlessTooLarge(() => Machine.acquire().release()) instanceof TooLarge);
  }

  release(): void {
    this.end = HEAP;
    Machine.spare.push(this);
  }

  readonly kernels = instantiated();
  bytes = new Uint8Array(this.kernels.memory.buffer);
  words = new Int32Array(this.bytes.buffer);
  shorts = new Float32Array(this.bytes.buffer);
  floats = new Float64Array(this.bytes.buffer);
  /** The first free byte. */
  end = HEAP;

  /** Memory as it was left, at a multiple of `alignment`. */
  claim(size: number, alignment = 32): number {
    const address = Math.ceil(this.end / alignment) * alignment;
    this.end = address + size;
    if (this.end > MOST_BYTES) throw new TooLarge("its tables would take more than 1 GB");
    if (this.end > this.bytes.length) {
      const { memory } = this.kernels;
      memory.grow(Math.ceil((this.end * 1.25 - this.bytes.length) / PAGE));
      this.bytes = new Uint8Array(memory.buffer);
      this.words = new Int32Array(memory.buffer);
      this.shorts = new Float32Array(memory.buffer);
      this.floats = new Float64Array(memory.buffer);
    }
    return address;
  }

  /** The functions of another module, which shares this memory. */
  joined(bytes: Uint8Array): WebAssembly.Exports {
    return new WebAssembly.Instance(new WebAssembly.Module(bytes as BufferSource), {
      machine: { memory: this.kernels.memory },
    }).exports;
  }

  seed(key: string): void {
    const next = streamOf(key);
    for (let word = 0; word < 16; word++) this.words[GENERATOR / 4 + word] = next();
    this.words.set([next(), next()], SEED / 4);
  }
}
