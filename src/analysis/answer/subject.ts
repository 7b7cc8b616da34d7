export * from "../facts/subject.ts";
