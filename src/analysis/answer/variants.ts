export * from "../facts/variants.ts";
