void countColumns(int rows, const int *start, const int *column, int *entries, int *seen, const int *order, const char *owned) {
#pragma omp parallel for
  for (int i = 0; i < rows; i++)
    for (int j = start[i]; j < start[i + 1]; j++)
      entries[column[j]]++; // want warning "entries"

#pragma omp parallel for
  for (int i = 0; i < rows; i++)
    if (order[i] >= 0)
      seen[order[i]]++; // want warning "seen"

  // The plain store shows that this is a permutation.
#pragma omp parallel for
  for (int i = 0; i < rows; i++) {
    entries[order[i]] = i;
    seen[order[i]]++;
  }

  // The test may leave each column to one row.
#pragma omp parallel for
  for (int i = 0; i < rows; i++)
    for (int j = start[i]; j < start[i + 1]; j++)
      if (owned[j])
        entries[column[j]]++;
}

void relabel(int n, const int *start, const int *edge, const int *rank, int *next, int *lists) {
#pragma omp parallel for
  for (int u = 0; u < n; u++)
    for (int k = start[u]; k < start[u + 1]; k++) lists[next[rank[u]]++] = rank[edge[k]];
}
