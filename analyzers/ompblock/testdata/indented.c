void tally(int *total, int *count, int found) {
  found *= 2;
#pragma omp critical
    *total += found;
    *count += 1; // want warning "indented as a part of the 'critical' construct"
}

void level(int *total, int *count, int found) {
  found *= 2;
#pragma omp critical
    *total += found;
  *count += 1;
}
