/** The milliseconds between signs of life. */
const PULSE = 500;

/** Gives a function to call as often as there is progress. Now and then it passes the news on. */
export function nowAndThen<News>(tell: (news: News) => void): (news: News) => void {
  let told = performance.now();
  return (news) => {
    if (performance.now() - told < PULSE) return;
    told = performance.now();
    tell(news);
  };
}
