// Files that were compiled for different architectures, in one program. It needs no GPU, since every call fails then.
#include <support/gpu.hpp>

bool catches_in_this_file(cudaStream_t stream);
bool catches_in_other_file(cudaStream_t stream);

TEST_CASE("each file catches thrust::system_error, whatever architecture it was compiled for") {
  // With a GPU, a call on the default stream fails while a blocking stream is under capture.
  cudaStream_t blocking = nullptr;
  const bool has_gpu = cudaStreamCreate(&blocking) == cudaSuccess;
  if (has_gpu) {
    test::check(cudaStreamBeginCapture(blocking, cudaStreamCaptureModeGlobal));
  }
  CHECK(catches_in_this_file(cudaStreamLegacy));
  CHECK(catches_in_other_file(cudaStreamLegacy));
  if (has_gpu) {
    cudaGraph_t graph = nullptr;
    test::check(cudaStreamEndCapture(blocking, &graph));
    test::check(cudaGraphDestroy(graph));
  }
}
