import { reasonFor } from "../scenario/files/text-file.ts";
import { dispatch, EXIT } from "./dispatch.ts";
import { tellUser } from "./terminal.ts";

const LARGE_RUN_BYTES = 200e6;

function leave(code: number, message: string): never {
  tellUser(message);
  process.exit(code);
}

process.on("SIGINT", () => leave(EXIT.interrupted, `${process.stderr.isTTY ? "\n" : ""}Interrupted.`));
// A reader that has seen enough, such as `head`, is no fault: the command finishes its files and keeps its exit code.
process.stdout.on(
  "error",
  (error: NodeJS.ErrnoException) =>
    error.code === "EPIPE" || leave(EXIT.badInput, `Cannot write the output: ${reasonFor(error)}.`),
);
process.stderr.on("error", () => undefined);

// V8 lets garbage pile up to four times what is in use. But once a flag is set, a new thread refuses all cached code,
// so only a run that has grown large is made to collect sooner.
const memoryWatch = setInterval(async () => {
  if (process.memoryUsage.rss() < LARGE_RUN_BYTES) return;
  clearInterval(memoryWatch);
  (await import("node:v8")).setFlagsFromString("--heap-growing-percent=40");
}, 500).unref();

void dispatch(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
