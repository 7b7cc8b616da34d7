export * from "../facts/usual-subjects.ts";
