struct Logger { int level; };
Logger *find(int id);
int loggers, lines;

void enrol(Logger *made) { made->level = ++loggers; }
Logger *get(int id) {
  Logger *found = find(id);
  if (!found) enrol(found = new Logger);
  return found;
}
Logger *begin(int id) { return get(id); }
void say(int id) { begin(id); }

void logs(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) say(0);
}
