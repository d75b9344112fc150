// Code that protects one access and not its twin.
struct Record {
  int best, tries;
  void offer(int score);
  void count(bool inTeam);
};

void Record::offer(int score) {
#pragma omp critical
  if (tries == 0) best = score;
  if (score > best) best = score; // want warning "'best': this write has no protection"
}

void Record::count(bool inTeam) {
  if (inTeam) {
#pragma omp atomic
    tries++;
  } else {
    tries++;
  }
}

void forces(double *f, const int *partner, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    f[i] += 1; // want warning "'f.i.': this write has no protection, although another thread updates it atomically"
#pragma omp atomic
    f[partner[i]] -= 1;
  }
}
