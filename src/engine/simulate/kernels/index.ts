export * from "./census";
export * from "./columns";
export * from "./goal";
export * from "./horizon";
export * from "./random";
export * from "./totals";
