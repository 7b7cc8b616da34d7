/** A file of this package. This module lies one folder deep, both in `src` and when bundled into `dist`. */
export const packageFile = (path: string): URL => new URL(`../${path}`, import.meta.url);
