// The planners of the GPU's kernels are host code. These tests follow each plan as its kernel does.
#include <argand/plan/axis.hpp>
#include <argand/plan/boxes.hpp>
#include <argand/plan/reduce.hpp>
#include <argand/plan/runs.hpp>
#include <argand/plan/tile_planner.hpp>
#include <argand/plan/walk.hpp>

#include <catch2/catch_test_macros.hpp>

#include <random>

namespace {

using namespace argand::detail;
using pairs = std::vector<std::pair<index_t, index_t>>;

const column_uses<2> output_and_input{{{}, {8, true, nullptr}}};

struct no_loader {
  using side = void;
};

/// A dense output in column 0, and an input that is permuted, flipped, spaced and broadcast.
layout<2> random_layout(std::mt19937& engine, unsigned rank, unsigned most_extent, bool is_permuted) {
  std::vector<index_t> extents(rank);
  std::generate(extents.begin(), extents.end(), [&] { return engine() % most_extent + 1; });
  auto made = row_major<2>(extents);
  std::vector<unsigned> order(rank);
  std::iota(order.rbegin(), order.rend(), 0);
  if (is_permuted) {
    std::shuffle(order.begin(), order.end(), engine);
  }
  index_t stride = 1;
  for (const unsigned axis : order) {
    const auto kind = engine() % 8;
    made.items[axis].strides.of[1] = kind == 0 ? 0 : stride;
    made.items[axis].strides.of[1] *= kind == 1 ? -1 : 1;
    stride *= extents[axis] + (kind == 2 ? 1 : 0);
  }
  made.start = {{3, stride}};
  return made;
}

/// Each element's two positions, sorted.
pairs positions_in(const dimensions<2>& all) {
  pairs found{{all.start.of[0], all.start.of[1]}};
  for (const auto& [extent, strides] : all) {
    const std::size_t before = found.size();
    for (std::size_t i = before; i < before * static_cast<std::size_t>(extent); ++i) {
      found.emplace_back(found[i - before].first + strides.of[0], found[i - before].second + strides.of[1]);
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

template <class Slots> void append(const Slots& slots, pairs& found) {
  for (int k = 0; k < Slots::count; ++k) {
    if (slots.holds(k)) {
      found.emplace_back(slots.template position<0>(k), slots.template position<1>(k));
    }
  }
}

bool covers(pairs found, const dimensions<2>& all) {
  std::sort(found.begin(), found.end());
  return found == positions_in(all);
}

tile_plan<2> tiles_for(const domain<2>& whole) {
  return tile_planner<2>(whole, output_and_input).planned(8 * tile_tuning::threads, true);
}

} // namespace

TEST_CASE("a domain has its layout's elements, in as few dimensions as the columns allow") {
  std::mt19937 engine(1);
  for (unsigned round = 0; round < 300; ++round) {
    const auto given = random_layout(engine, round % 6, 5, round % 2 == 0);
    const auto whole = domain_of(given, 1);
    REQUIRE(covers(positions_in(whole), given));
    const index_space<2> space(whole);
    pairs found;
    for (index_t place = 0; place < space.size; ++place) {
      found.emplace_back(space.at(place).of[0], space.at(place).of[1]);
    }
    REQUIRE(covers(found, given));
  }
  auto dense = row_major<2>(std::vector<int>{4, 1, 5, 6});
  dense.reverse(dense.items[2]);
  std::swap(dense.items[0], dense.items[3]);
  CHECK(domain_of(dense, 0).is_contiguous());
  const index_space<2> beyond_32_bits(domain_of(row_major<2>(std::vector<index_t>{3, index_t{1} << 33}), 0));
  CHECK(beyond_32_bits.at((index_t{1} << 34) + 5).of[1] == (index_t{1} << 34) + 5);
}

TEST_CASE("tiles cover each element once in both orders, and both put it in one place of the buffer") {
  std::mt19937 engine(2);
  for (unsigned round = 0; round < 200; ++round) {
    constexpr unsigned most_extents[] = {9000, 400, 70, 25, 14, 9, 7, 5, 4, 4, 3, 3};
    const auto whole = domain_of(random_layout(engine, round % 12 + 1, most_extents[round % 12], true), 0);
    const auto plan = tiles_for(whole);
    REQUIRE(plan.buffer_bytes <= 16 << 10);
    pairs found[2];
    std::vector<index_t> in_buffer[2];
    for (const int across : {0, 1}) {
      in_buffer[across].resize(static_cast<std::size_t>(plan.buffer_bytes / 8));
      for (int thread = 0; thread < tile_tuning::threads; ++thread) {
        const tile_share<2, 8> share(plan, thread, across == 1);
        for (unsigned tile = 0; tile < plan.tiles; ++tile) {
          append(share.in(tile_corner<2>::of(plan, tile), no_loader{}), found[across]);
        }
        for (int k = 0; k < 8 && (share.held >> k) % 2 == 1; ++k) {
          in_buffer[across].at(share.places[k]) += share.at[k][0] + 1;
        }
      }
      REQUIRE(covers(found[across], whole));
    }
    REQUIRE((in_buffer[0] == in_buffer[1]));
  }
}

TEST_CASE("the tiles of a permutation have long runs in both orders, and offsets that fit 32 bits") {
  std::mt19937 engine(3);
  for (int round = 0; round < 100; ++round) {
    auto bits = row_major<2>(std::vector<int>(30, 2));
    std::vector<int> order(30);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), engine);
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
      bits.items[axis].strides.of[1] = index_t{1} << order[axis];
    }
    const auto plan = tiles_for(domain_of(bits, 0));
    REQUIRE(tile_share<2, 8>(plan, 15, false).at[0][0] == 15);
    REQUIRE(tile_share<2, 8>(plan, 15, true).at[0][1] == 15);
  }
  auto far = row_major<2>(std::vector<index_t>{index_t{1} << 30, 8});
  far.items[0].strides.of[1] = 1;
  far.items[1].strides.of[1] = index_t{1} << 30;
  CHECK(tiles_for(domain_of(far, 0)).sides[0].extent == 2);
}

TEST_CASE("a walk covers each element once") {
  std::mt19937 engine(4);
  for (unsigned round = 0; round < 200; ++round) {
    constexpr unsigned most_extents[] = {9000, 400, 70, 25};
    auto given = random_layout(engine, round % 4 + 1, most_extents[round % 4], false);
    if (round % 50 == 0) { // A large row that repeats.
      given = row_major<2>(std::vector<index_t>{3, 300000 + index_t{round}});
      given.items[0].strides.of[1] = 0;
    }
    const auto whole = domain_of(given, 0);
    const auto plan = walk_planner<2>(whole, output_and_input, 4, false).planned();
    REQUIRE((plan.blocked_limit > 1) == (round % 50 == 0));
    pairs found;
    for (index_t thread = 0; thread < plan.threads.size + 3; ++thread) {
      append(plan.slots_of<4>(thread), found);
    }
    REQUIRE(covers(found, whole));
  }
}

TEST_CASE("a walk in patches covers each element once") {
  std::mt19937 engine(6);
  int in_patches = 0;
  for (unsigned round = 0; round < 100; ++round) {
    const auto whole = domain_of(random_layout(engine, round % 3 + 2, round % 3 == 0 ? 200 : 20, true), 0);
    if (whole.fastest_across() != 0) {
      const auto plan = walk_planner<2>(whole, output_and_input, 4, true).planned();
      pairs found;
      for (index_t thread = 0; thread < plan.threads.size; ++thread) {
        append(plan.slots_of<4>(thread), found);
      }
      REQUIRE(covers(found, whole));
      ++in_patches;
    }
  }
  CHECK(in_patches > 30);
}

TEST_CASE("the boxes of all the results cover each element once") {
  std::mt19937 engine(7);
  for (unsigned round = 0; round < 600; ++round) {
    const unsigned rank = round % 10 + 1;
    const auto given =
        random_layout(engine, rank, static_cast<unsigned>(std::pow(3e4, 1.0 / rank)) + 1, round % 2 == 0);
    const auto shape = axis_domain_of(given, engine() % (1U << rank), 1);
    const auto walk = box_planner<2, 8>(shape, 1 << round % 5).walk();
    pairs found;
    for (index_t result = 0; result < walk.results; ++result) {
      for (index_t box = 0; box < walk.boxes; ++box) {
        append(walk.slots_of(walk.places.at(result), box), found);
      }
    }
    std::sort(found.begin(), found.end());
    REQUIRE((found == positions_in(given)));
  }
}

TEST_CASE("an axis plan fits a block, leaves no slice empty, and keeps its scratch small") {
  std::mt19937 engine(5);
  const auto up_to = [&](double most) {
    return static_cast<index_t>(std::pow(most, static_cast<double>(engine()) * 0x1p-32));
  };
  for (int round = 0; round < 20000; ++round) {
    const index_t inner = up_to(1e4);
    const axis_sizes sizes{inner * up_to(1e3), up_to(1e7) - 1, inner, 1 << round % 5, round % 3 == 0, 32};
    const auto [team, slices] = axis_plan::of(sizes);
    REQUIRE((team.results() > 0 && team.threads() <= axis_tuning::most_threads));
    REQUIRE((team.members & (team.members - 1)) == 0);
    REQUIRE((slices == 1 || (slices - 1) * axis_tuning::batch * team.members < sizes.length));
    REQUIRE((slices == 1 || 64 * slices * sizes.results <= std::max<index_t>(512 << 10, sizes.bytes() / 200)));
  }
}

TEST_CASE("tiles of runs cover every line, and fit 64 KB of shared memory") {
  for (index_t length = 1; length < index_t{1} << 34; length += length / 3 + 1) {
    for (const index_t lines : {1, 3, 64, 100000}) {
      for (const index_t bytes : {1, 4, 8, 16, 24, 128}) {
        const auto plan = run_plan::of(length, lines, lines, bytes);
        REQUIRE((plan.run % 2 == 1 && plan.run <= run_tuning::longest_run && plan.width() <= run_tuning::warps));
        REQUIRE((plan.chunks == divide_up(length, index_t{plan.length()}) && plan.strips * plan.width() >= lines));
        REQUIRE(bytes * plan.width() * plan.pitch() <= 61 << 10);
      }
    }
  }
}

TEST_CASE("a reduction has a tile for each block, and under 512 KB of scratch") {
  for (index_t tiles = 0; tiles < index_t{1} << 32; tiles += tiles / 7 + 1) {
    for (const index_t words : {2, 8, 1000}) {
      const index_t blocks = reduce_blocks_for({tiles, 32 << 10, words, words == 8, tiles % 2 == 0});
      REQUIRE((blocks >= 1 && blocks <= std::max<index_t>(tiles, 1) && 8 * blocks * words < 512 << 10));
    }
  }
}

TEST_CASE("reading ahead stays inside the array") {
  const char start{};
  read_ahead one;
  one.add(&start, 8);
  for (index_t n = 6000000; n < index_t{1} << 36; n += n / 3) {
    for (const index_t each : {100, 1024, 3333}) {
      const auto plan = one.among(divide_up(n, each), n, axis_tuning::ahead);
      const auto elements_before = [&](std::uint64_t block) { return static_cast<index_t>(block * plan.share >> 16U); };
      REQUIRE(plan.end > 0);
      REQUIRE(elements_before(plan.end - 1 + plan.distance) + elements_before(1) + 3 <= n);
    }
  }
}
