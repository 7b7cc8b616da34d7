export * from "../facts/question.ts";
