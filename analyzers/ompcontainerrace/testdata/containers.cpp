#include <iostream>
#include <map>
#include <memory>
#include <omp.h>
#include <string>
#include <vector>

void changed(int n, const std::vector<int> &keys) {
  std::vector<int> kept;
  std::map<int, int> counts;
  std::vector<bool> seen(n);
  std::string log;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    if (keys[i] > 0) kept.push_back(i); // want warning "'kept': 'push_back' changes the container"
    counts[keys[i]]++;                  // want warning "'counts': 'operator..' changes the container"
    seen[i] = keys[i] > 1;              // want warning "vector<bool> keeps neighbouring elements in one word"
    log += "x";                         // want warning "'log'"
  }
}

void safe(int n, std::map<int, int> &table, std::vector<std::vector<int>> &rows) {
  std::vector<int> merged;
  std::vector<char> seen(n);
  std::vector<std::vector<int>> each(omp_get_max_threads());
#pragma omp parallel
  {
    std::vector<int> mine;
#pragma omp for
    for (int i = 0; i < n; i++) {
      mine.push_back(table.at(i) + table.count(i) + (table.find(i) != table.end()));
      rows[i].resize(rows.size());
      each[omp_get_thread_num()].push_back(i);
      seen[i] = i > 1;
      std::cout << i << std::endl;
    }
#pragma omp critical
    merged.insert(merged.end(), mine.begin(), mine.end());
  }
}

struct Reader { Reader(std::map<int, int> &table); };

void looked_up(int n, std::map<int, int> &table, int *out) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    auto reader = std::make_unique<Reader>(table);
    if (table.count(i)) out[i] = table[i];
  }
}
