// Adds up one number from each rank, again and again, until rank 0 finds the file that the argument names.
// So a test decides when the run ends. With no argument there is one round.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rank, size, sum, last, rounds = 0;
  char host[256];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  gethostname(host, sizeof host);

  do {
    int own = rank + 1;
    MPI_Allreduce(&own, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rounds++ == 0) printf("rank %d of %d on %s: sum %d\n", rank, size, host, sum);
    fflush(stdout);
    last = argc < 2 || access(argv[1], F_OK) == 0;
    MPI_Bcast(&last, 1, MPI_INT, 0, MPI_COMM_WORLD);
    usleep(200000);
  } while (!last);

  return MPI_Finalize();
}
