export * from "./census";
export * from "./goal";
export * from "./horizon";
export * from "./random";
