// The benchmark's workloads by hand, die by die, with the tallies that Whetstone keeps.
// Usage: peer WORKLOAD TRIALS. Prints the seconds of processor time and some metrics' means as JSON.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define INLINE static inline __attribute__((always_inline))

typedef struct { uint32_t a, b, c, d; } Random;

INLINE uint32_t rotated(uint32_t x, int by) { return x << by | x >> (32 - by); }

// One die from xoshiro128++. Multiplying without rejection is unfair by less than 1 in 40 million.
INLINE int roll(Random *r, uint32_t sides) {
  uint32_t word = rotated(r->a + r->d, 7) + r->a, shifted = r->b << 9;
  r->c ^= r->a; r->d ^= r->b; r->b ^= r->c; r->a ^= r->d; r->c ^= shifted; r->d = rotated(r->d, 11);
  return (int)((uint64_t)word * sides >> 32) + 1;
}

INLINE int larger(int a, int b) { return a > b ? a : b; }
INLINE int smaller(int a, int b) { return a < b ? a : b; }
INLINE int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

static const Random SEED = {0x9e3779b9, 0x243f6a88, 0xb7e15162, 0x8aed2a6a};
static long trials;

static void print_mean(const char *name, const uint32_t *tally, int size, double unit) {
  double sum = 0;
  for (int value = 0; value < size; value++) sum += (double)tally[value] * value;
  printf("\"%s\": %.9f, ", name, sum * unit / trials);
}

static void campaigns(void) {
  static const int LADDER[] = {20, 12, 10, 8, 6, 4, 4};
  static uint32_t days[4096], hours[16384], gold[8192], learned[2];
  Random r = SEED;
  for (long trial = 0; trial < trials; trial++) {
    int day = 0, rung = 0;
    for (; rung < 7; rung++) {
      int sides = LADDER[rung];
      do day++; while (roll(&r, sides) != sides);
    }
    days[day]++; hours[4 * day]++; gold[2 * day]++; learned[rung == 7]++;
  }
  print_mean("days", days, 4096, 1);
  print_mean("hours", hours, 16384, 1);
  print_mean("gold", gold, 8192, 1);
  print_mean("learned", learned, 2, 1);
}

static void characteristic(void) {
  enum { METRICS = 8, SIZE = 16384 };
  static const char *NAMES[] = {"gained", "attempts", "taught", "weeks", "silver", "heroPoints", "value", "skill"};
  static uint32_t tally[METRICS][SIZE];
  Random r = SEED;
  for (long trial = 0; trial < trials; trial++) {
    int gained = 0, attempts = 0, taught = 0, weeks = 0, silver = 0, spent = 0, value = 12, skill = 55;
    for (; gained < 3 && attempts < 26; attempts++) {
      int helped = 80 - skill >= 20;
      weeks += 2;
      if (helped) { taught++; silver += 2 * (50 + 57); }
      if (roll(&r, 100) > clamp(helped ? skill + 8 : skill - 20, 5, 95)) { skill++; continue; }
      int lacking = value + 1 - roll(&r, 6) - roll(&r, 6) - roll(&r, 6) - (helped ? 6 : 0);
      if (value >= 21 || lacking > (helped ? 0 : 3 - spent)) { skill++; continue; }
      if (lacking > 0) spent += lacking;
      value++;
      if (++gained < 3) { value++; weeks += 4; }
    }
    int values[] = {gained, attempts, taught, weeks, silver, spent, value, skill};
    for (int metric = 0; metric < METRICS; metric++) tally[metric][values[metric]]++;
  }
  for (int metric = 0; metric < METRICS; metric++) print_mean(NAMES[metric], tally[metric], SIZE, 1);
}

INLINE void delve(int watched) {
  enum { WEEKS = 40, SIZE = 4608 };
  static uint32_t waits[WEEKS + 1];
  static uint32_t xps[WEEKS + 1][SIZE], purses[WEEKS + 1][SIZE], hurts[WEEKS + 1][256];
  Random r = SEED;
  for (long trial = 0; trial < trials; trial++) {
    int xp = 0, purse = 100, wounds = 0, laid_up = WEEKS;
    for (int week = 1; week <= WEEKS; week++) {
      if (wounds >= 10) {
        wounds -= roll(&r, 4) + roll(&r, 4);
        purse = larger(0, purse - roll(&r, 6) - roll(&r, 6) - roll(&r, 6));
      } else if (2 * (larger(roll(&r, 20), roll(&r, 20)) + 1 + xp / 300) >= 32 + wounds) {
        int a = roll(&r, 6), b = roll(&r, 6), c = roll(&r, 6), d = roll(&r, 6);
        xp += 3 * (a + b + c + d - smaller(smaller(a, b), smaller(c, d)));
        purse += roll(&r, 100);
      } else {
        int face;
        do wounds += face = roll(&r, 6); while (face == 6);
      }
      xps[week][xp]++; purses[week][purse]++; hurts[week][wounds & 255]++;
      if (watched) laid_up = smaller(laid_up, wounds >= 10 ? week : WEEKS);
    }
    if (watched) waits[laid_up]++;
  }
  print_mean("xp", xps[WEEKS], SIZE, 1);
  print_mean("purse", purses[WEEKS], SIZE, 1);
  print_mean("wounds", hurts[WEEKS], 256, 1);
  if (watched) print_mean("laidUp", waits, WEEKS + 1, 1);
}

static void party(void) {
  enum { MEMBERS = 4, SIZE = 2048 };
  static const int NEEDED[] = {0, 4, 10};
  static uint32_t levels[MEMBERS][4], xps[MEMBERS][SIZE], purses[SIZE], costs[SIZE], lengths[SIZE], unhired[2];
  Random r = SEED;
  for (long trial = 0; trial < trials; trial++) {
    int level[MEMBERS] = {1, 1, 1, 1}, xp[MEMBERS] = {0}, purse = 20, lessons = 0, week = 0, done = 0, hired = 0;
    for (; done < MEMBERS && week < 100; week++) {
      purse += 3; hired = 0;
      for (int who = 0; who < MEMBERS; who++) {
        if (level[who] == 3) continue;
        int dice = MEMBERS - who, event = roll(&r, 20);
        if (!hired && purse >= 5) { hired = 1; purse -= 5; lessons++; dice += 2; }
        if (event <= 2) dice = 0;
        else if (event <= 5) purse = larger(0, purse - 2);
        else if (event == 20) xp[who] += 2;
        else if (event >= 18) purse += 5;
        for (; dice > 0; dice--) xp[who] += roll(&r, 6) >= 5;
        if (xp[who] >= NEEDED[level[who]]) done += ++level[who] == 3;
      }
    }
    for (int who = 0; who < MEMBERS; who++) { levels[who][level[who]]++; xps[who][xp[who]]++; }
    purses[purse]++; costs[lessons]++; lengths[week]++; unhired[!hired]++;
  }
  print_mean("weeks", lengths, SIZE, 1);
  print_mean("spent", costs, SIZE, 5);
  print_mean("purse", purses, SIZE, 1);
  print_mean("mentorFree", unhired, 2, 1);
  print_mean("Squire.xp", xps[3], SIZE, 1);
  print_mean("Squire.level", levels[3], 4, 1);
}

// Backward induction over every skill, purse and fatigue, with the policy kept.
static void apprentice(void) {
  enum { WEEKS = 52, SKILLS = 101, PURSES = 301, FATIGUES = 11 };
  static double worth[2][SKILLS][PURSES][FATIGUES];
  static volatile uint8_t plans[WEEKS][SKILLS][PURSES][FATIGUES];
  for (int week = WEEKS; week >= 0; week--) {
    double (*here)[PURSES][FATIGUES] = worth[week & 1], (*next)[PURSES][FATIGUES] = worth[~week & 1];
    for (int skill = 20; skill < SKILLS; skill++)
      for (int purse = 0; purse < PURSES; purse++)
        for (int fatigue = 0; fatigue < FATIGUES; fatigue++) {
          if (week == WEEKS) { here[skill][purse][fatigue] = skill; continue; }
          int worn = smaller(10, fatigue + 1), best = 0;
          double odds = larger(0, 100 - skill - 5 * fatigue) * 0.01, study = 0, work = 0, rest = 0, lesson = 0;
          for (int gain = 1; gain <= 3; gain++) study += next[smaller(100, skill + gain)][purse][worn];
          for (int pay = 2; pay <= 12; pay++) work += smaller(pay - 1, 13 - pay) * next[skill][smaller(300, purse + pay + skill / 10)][worn];
          for (int ease = 2; ease <= 5; ease++) rest += next[skill][purse][larger(0, fatigue - ease)];
          if (purse >= 25) {
            for (int gain = 3; gain <= 8; gain++) lesson += next[smaller(100, skill + gain)][purse - 25][worn];
            lesson = odds * (1.0 / 6) * lesson + (1 - odds) * next[skill][purse - 25][worn];
          }
          double options[] = {odds * (1.0 / 3) * study + (1 - odds) * next[skill][purse][worn], work * (1.0 / 36), rest * 0.25, lesson};
          for (int option = 1; option < 4; option++) if (options[option] > options[best]) best = option;
          here[skill][purse][fatigue] = options[best]; plans[week][skill][purse][fatigue] = best;
        }
  }
  printf("\"skill\": %.9f, ", worth[0][20][30][0]);
}

enum { SEASONS = 40, MOST_SKILLS = 20, RATINGS = 200, QUARTERS = 8192, NEGLECT = -1, MAINTAIN = 0 };

// `tries` is NEGLECT, MAINTAIN, or the tries a season of a skill that is advanced. KF is counted in quarters.
typedef struct { int count, rating[MOST_SKILLS], tries[MOST_SKILLS], budget[SEASONS], task; } Character;

static void kung_fu(const Character *who, const char *first, const char *last) {
  static uint32_t ratings[SEASONS + 1][MOST_SKILLS][RATINGS], peaks[SEASONS + 1][MOST_SKILLS][RATINGS], kf[QUARTERS], task[2];
  Random r = SEED;
  for (long trial = 0; trial < trials; trial++) {
    int rating[MOST_SKILLS], peak[MOST_SKILLS], paid = 0;
    for (int skill = 0; skill < who->count; skill++) rating[skill] = peak[skill] = who->rating[skill];
    for (int season = 0; season < SEASONS; season++) {
      int left = who->budget[season];
      for (int skill = 0; skill < who->count; skill++) {
        int now = rating[skill], top = peak[skill], tries = who->tries[skill], before = left;
        if (tries > 0) {
          for (int made = 0; now < top && made < 3 && left >= 4; made++) { left -= 4; now++; }
          for (int made = 0; now == top && made < tries && left >= 4; made++) {
            if (made > 0 && roll(&r, 100) > 50) break;
            left -= 4;
            int chance = 90 - now, face = roll(&r, 100);
            if (face <= clamp(chance, 5, 95)) top = now += face <= clamp((chance + 10) / 20, 1, 5) ? 4 : now >= 90 ? 1 : 2;
          }
        }
        if (left == before) {
          if (tries != NEGLECT && left > 0) left--;
          else now -= roll(&r, 100) <= 25 && now > 0;
        }
        rating[skill] = now; peak[skill] = top;
        ratings[season + 1][skill][now]++; peaks[season + 1][skill][top]++;
      }
      paid += who->budget[season] - left;
    }
    kf[paid]++;
    if (who->task) { int penalty = roll(&r, 100) > 50 ? 15 : 0; task[roll(&r, 100) <= clamp(rating[0] - penalty, 5, 95)]++; }
  }
  char name[32];
  sprintf(name, "%s.peak", first); print_mean(name, peaks[SEASONS][0], RATINGS, 1);
  sprintf(name, "%s.rating", last); print_mean(name, ratings[SEASONS][who->count - 1], RATINGS, 1);
  if (who->task) { sprintf(name, "%s.task", first); print_mean(name, task, 2, 1); }
  print_mean("kf", kf, QUARTERS, 0.25);
}

static void chapter(void) {
  enum { WEEKS = 40, SIZE = 4200 };
  static uint32_t xps[WEEKS + 1][SIZE], purses[WEEKS + 1][SIZE], strains[WEEKS + 1][SIZE];
  Random r = SEED;
  for (long trial = 0; trial < trials; trial++) {
    int xp = 0, purse = 100, strain = 0, omens = 4, patrons = 6, cards = 24;
    for (int week = 1; week <= WEEKS; week++) {
      // Each face has four bits that count it.
      uint64_t counts = 0;
      int width = 0, high = 0;
      for (int die = 0; die < 6; die++) {
        int face = roll(&r, 10);
        counts += 1ull << 4 * face;
        width = larger(width, counts >> 4 * face & 15);
        high += face >= 8;
      }
      xp += width >= 2 ? 3 * width + high : 0;
      int event = roll(&r, 20);
      if (event <= 2) strain += roll(&r, 4);
      else if (event <= 6) purse = larger(0, purse - roll(&r, 6) - roll(&r, 6));
      else if (event <= 17) strain = larger(0, strain - 1);
      else purse += roll(&r, 100);
      int place = roll(&r, cards--), omen = place <= omens, patron = !omen && place <= omens + patrons;
      omens -= omen; patrons -= patron;
      xp = larger(0, xp - omen * strain);
      purse += 10 * patron;
      if (cards == 8) { omens = 4; patrons = 6; cards = 24; }
      xps[week][xp]++; purses[week][smaller(purse, SIZE - 1)]++; strains[week][strain]++;
    }
  }
  print_mean("xp", xps[WEEKS], SIZE, 1);
  print_mean("purse", purses[WEEKS], SIZE, 1);
  print_mean("strain", strains[WEEKS], SIZE, 1);
}

static void twenty_skills(int crowded) {
  Character who = {.count = 20};
  for (int skill = 0; skill < 20; skill++) {
    who.rating[skill] = 30 + skill;
    who.tries[skill] = skill < 6 && crowded ? 3 : skill < 10 ? 1 : skill < 14 ? MAINTAIN : crowded ? 1 : NEGLECT;
  }
  for (int season = 0; season < SEASONS; season++) who.budget[season] = crowded ? 64 : 104;
  kung_fu(&who, "Skill 01", "Skill 20");
}

static void veteran(void) {
  Character who = {.count = 4, .rating = {60, 50, 40, 45}, .tries = {3, 2, 1, 2}, .task = 1};
  for (int season = 0; season < SEASONS; season++) who.budget[season] = season < 12 ? 104 : season < 28 ? 0 : 32;
  kung_fu(&who, "Sword", "Dodge");
}

int main(int count, char **words) {
  if (count != 3) return 2;
  trials = atol(words[2]);
  struct timespec from, to;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &from);
  printf("{ ");
  if (!strcmp(words[1], "campaigns")) campaigns();
  else if (!strcmp(words[1], "characteristic")) characteristic();
  else if (!strcmp(words[1], "delve") || !strcmp(words[1], "delve-by-habit")) delve(0);
  else if (!strcmp(words[1], "delve-watched")) delve(1);
  else if (!strcmp(words[1], "party")) party();
  else if (!strcmp(words[1], "chapter")) chapter();
  else if (!strcmp(words[1], "apprentice")) apprentice();
  else if (!strcmp(words[1], "veteran")) veteran();
  else twenty_skills(!strcmp(words[1], "crowded"));
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &to);
  printf("\"seconds\": %f }\n", to.tv_sec - from.tv_sec + (to.tv_nsec - from.tv_nsec) / 1e9);
}
