void countColumns(int rows, const int *start, const int *column, int *entries, int *seen, const int *order, const char *owned) {
#pragma omp parallel for
  for (int i = 0; i < rows; i++)
    for (int j = start[i]; j < start[i + 1]; j++)
      entries[column[j]]++; // want warning "entries"

  // This may be a permutation.
#pragma omp parallel for
  for (int i = 0; i < rows; i++)
    seen[order[i]]++;

  // The test may leave each column to one row.
#pragma omp parallel for
  for (int i = 0; i < rows; i++)
    for (int j = start[i]; j < start[i + 1]; j++)
      if (owned[j])
        entries[column[j]]++;
}
