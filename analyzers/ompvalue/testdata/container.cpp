#include <vector>

void tolls(double *fee, int roads, int gates) {
  std::vector<double> extra(gates, 1.5), own;
#pragma omp parallel for private(extra, own)
  for (int r = 0; r < roads; r++) {
    own.resize(gates);
    own[0] = r;
    fee[r] = own[0] + extra[r % gates]; // want warning "'extra' has no elements here"
  }
#pragma omp parallel private(own)
  for (unsigned i = 0; i < own.size(); i++) own[i] = 0;
}
