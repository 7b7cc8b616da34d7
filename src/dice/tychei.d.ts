declare module "seedrandom/lib/tychei.js" {
  import type { tychei } from "seedrandom";

  const generator: typeof tychei;
  export default generator;
}
