double draw(void);

double relay(void) { return draw() / 2; }
