export * from "../facts/odds-first.ts";
