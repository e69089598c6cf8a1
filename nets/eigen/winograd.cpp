#include "nets/eigen/winograd.h"

#include <array>

#include "nets/eigen/vectors.h"

namespace mctsnet::packed {
namespace {

template <std::size_t RowCount, std::size_t ColumnCount>
using Factors = std::array<std::array<float, ColumnCount>, RowCount>;

/// Along one side: outputs = kOutput ((kKernel kernel) * (kInput inputs)).
template <int Side>
struct Filter;

template <>
struct Filter<3> {
  static constexpr Factors<5, 5> kInput{
      {{2, -1, -2, 1, 0}, {0, 2, 1, -1, 0}, {0, 2, -3, 1, 0}, {0, -1, 0, 1, 0}, {0, 2, -1, -2, 1}}};
  static constexpr Factors<5, 3> kKernel{{{0.5, 0, 0},
                                          {0.5, 0.5, 0.5},
                                          {-1.F / 6, 1.F / 6, -1.F / 6},
                                          {1.F / 6, 1.F / 3, 2.F / 3},
                                          {0, 0, 1}}};
  static constexpr Factors<3, 5> kOutput{{{1, 1, 1, 1, 0}, {0, 1, -1, 2, 0}, {0, 1, 1, 4, 1}}};
};

template <>
struct Filter<4> {
  static constexpr Factors<6, 6> kInput{{{4, 0, -5, 0, 1, 0},
                                         {0, -4, -4, 1, 1, 0},
                                         {0, 4, -4, -1, 1, 0},
                                         {0, -2, -1, 2, 1, 0},
                                         {0, 2, -1, -2, 1, 0},
                                         {0, 4, 0, -5, 0, 1}}};
  static constexpr Factors<6, 3> kKernel{{{0.25, 0, 0},
                                          {-1.F / 6, -1.F / 6, -1.F / 6},
                                          {-1.F / 6, 1.F / 6, -1.F / 6},
                                          {1.F / 24, 1.F / 12, 1.F / 6},
                                          {1.F / 24, -1.F / 12, 1.F / 6},
                                          {0, 0, 1}}};
  static constexpr Factors<4, 6> kOutput{
      {{1, 1, 1, 1, 1, 0}, {0, 1, -1, 2, -2, 0}, {0, 1, 1, 4, 4, 0}, {0, 1, -1, 8, -8, 1}}};
};

template <std::size_t RowCount, std::size_t ColumnCount>
constexpr Factors<ColumnCount, RowCount> transposed(const Factors<RowCount, ColumnCount>& factors) {
  Factors<ColumnCount, RowCount> turned{};
  for (std::size_t row = 0; row < RowCount; ++row) {
    for (std::size_t column = 0; column < ColumnCount; ++column)
      turned[column][row] = factors[row][column];
  }
  return turned;
}

/// Unrolled, so that the factors of 0 and 1 cost nothing.
template <std::size_t Size>
EIGEN_ALWAYS_INLINE Lanes combine(const std::array<float, Size>& factors,
                                  const std::array<Lanes, Size>& terms) {
  Lanes sum = Lanes::Constant(-0.F);
#pragma GCC unroll 6
  for (std::size_t index = 0; index < Size; ++index) {
    if (factors[index] != 0) sum += factors[index] * terms[index];
  }
  return sum;
}

/// Y = Down X Acrossᵀ, through `read(row, column)` of X and `write(row, column, value)` of Y.
template <auto Down, auto Across, class Read, class Write>
EIGEN_ALWAYS_INLINE void transform(const Read& read, const Write& write) {
  constexpr int kRows = Down[0].size();
  constexpr int kColumns = Across[0].size();
  constexpr int kNewRows = Down.size();
  constexpr int kNewColumns = Across.size();
  std::array<std::array<Lanes, kColumns>, kNewRows> half;
#pragma GCC unroll 6
  for (int column = 0; column < kColumns; ++column) {
    std::array<Lanes, kRows> terms;
#pragma GCC unroll 6
    for (int row = 0; row < kRows; ++row) terms[row] = read(row, column);
#pragma GCC unroll 6
    for (int row = 0; row < kNewRows; ++row) half[row][column] = combine(Down[row], terms);
  }
#pragma GCC unroll 6
  for (int row = 0; row < kNewRows; ++row) {
#pragma GCC unroll 6
    for (int column = 0; column < kNewColumns; ++column)
      write(row, column, combine(Across[column], half[row]));
  }
}

/// Whichever takes fewer products.
int tile_side(int cells) { return (cells + 2) / 3 * 5 <= (cells + 3) / 4 * 6 ? 3 : 4; }

constexpr int kTaps = 9;
constexpr int kFetchedAhead = 16 * kPanel;
/// More would leave the nearest cache.
constexpr int kMostTilesTogether = 2 * kTileRows;

}  // namespace

/// A group of tiles is transformed to [tiles, points, channels], multiplied point by point, and
/// transformed back. `Channels` is 0 where their number is known only at run time.
template <int TileHeight, int TileWidth, int Channels>
struct Tiling::Passes {
  using Down = Filter<TileHeight>;
  using Across = Filter<TileWidth>;
  static constexpr int kSpan = TileWidth + 2;
  static constexpr int kPoints = (TileHeight + 2) * kSpan;

  const Tiling& tiling;

  int channels() const { return Channels > 0 ? Channels : tiling.channels_; }
  std::ptrdiff_t stride() const {
    return std::ptrdiff_t{channels() + kPanel - 1} / kPanel * kPanel;
  }

  /// Between two kernels, whose rows go by [row, column, input].
  template <auto DownFactors, auto AcrossFactors>
  void transform_kernel(const Matrix& from, Matrix& to) const {
    constexpr int kFromWidth = AcrossFactors[0].size();
    constexpr int kToWidth = AcrossFactors.size();
    const std::ptrdiff_t step = std::ptrdiff_t{channels()} * kPanel;
    for (int lane = 0; lane < stride(); lane += kLanes) {
      for (int input = 0; input < channels(); ++input) {
        const float* const source = from.data() + from.index(input, lane);
        float* const target = to.data() + to.index(input, lane);
        transform<DownFactors, AcrossFactors>(
            [&](int row, int column) {
              return Lanes::Map(source + (((row * kFromWidth) + column) * step));
            },
            [&](int row, int column, const Lanes& value) {
              Lanes::Map(target + (((row * kToWidth) + column) * step)) = value;
            });
      }
    }
  }

  /// Calls `visit(tile, cells, start)` for each of a group's tiles, with where its position starts.
  template <class Visit>
  void visit_tiles(int first, int count, const Visit& visit) const {
    for (int tile = 0; tile < count; ++tile) {
      const int position = (first + tile) / tiling.tiles_;
      const int place = (first + tile) % tiling.tiles_;
      visit(tile, &tiling.cells_of_tiles_[place * kPoints], position * tiling.cells_ * stride());
    }
  }

  /// Of the tiles with their rims or, if `Rim` is 1, without.
  template <auto DownFactors, auto AcrossFactors, int Rim>
  void gather(const float* maps, int first, int count, float* points) const {
    thread_local Floats zeros;
    zeros.resize(stride());
    visit_tiles(first, count, [&](int tile, const int* cells, std::ptrdiff_t start) {
      std::array<const float*, kPoints> sources;
      for (int point = 0; point < kPoints; ++point)
        sources[point] = cells[point] < 0 ? zeros.data() : maps + start + (cells[point] * stride());
      for (int lane = 0; lane < stride(); lane += kLanes) {
        float* const target = points + (tile * kPoints * stride()) + lane;
        transform<DownFactors, AcrossFactors>(
            [&](int row, int column) {
              return Lanes::Map(sources[((row + Rim) * kSpan) + column + Rim] + lane);
            },
            [&](int row, int column, const Lanes& value) {
              Lanes::Map(target + (((row * kSpan) + column) * stride())) = value;
            });
      }
    });
  }

  void scatter(const float* points, int first, int count, const Finish& finish, float* maps) const {
    visit_tiles(first, count, [&](int tile, const int* cells, std::ptrdiff_t start) {
      for (int lane = 0; lane < stride(); lane += kLanes) {
        const float* const source = points + (tile * kPoints * stride()) + lane;
        std::array<Lanes, TileHeight * TileWidth> sums;
        transform<Down::kOutput, Across::kOutput>(
            [&](int row, int column) {
              return Lanes::Map(source + (((row * kSpan) + column) * stride()));
            },
            [&](int row, int column, const Lanes& value) {
              sums[(row * TileWidth) + column] = value;
            });
#pragma GCC unroll 16
        for (int index = 0; index < TileHeight * TileWidth; ++index) {
          const int cell = cells[(((index / TileWidth) + 1) * kSpan) + (index % TileWidth) + 1];
          if (cell >= 0) store(sums[index], finish, start + (cell * stride()), lane, maps);
        }
      }
    });
  }

  /// Calls `visit(first, count, inputs, outputs)` with the transformed inputs of each group, and
  /// room for as many outputs.
  template <class Visit>
  void for_each_group(const float* maps, int positions, int most, const Visit& visit) const {
    thread_local Floats room;
    const std::size_t size = most * kPoints * stride();
    room.resize(std::max(room.size(), 2 * size));
    for (int first = 0, tiles = positions * tiling.tiles_; first < tiles; first += most) {
      const int count = std::min(most, tiles - first);
      gather<Down::kInput, Across::kInput, 0>(maps, first, count, room.data());
      visit(first, count, room.data(), room.data() + size);
    }
  }

  /// Of `Count` tiles. A panel of the kernel is read once, from end to end.
  template <int Count>
  void multiply_points(const float* inputs, const Matrix& kernel, int column,
                       float* outputs) const {
    const int depth = channels();
    const float* weights = kernel.data() + (std::ptrdiff_t{column} * kernel.rows());
    for (int point = 0; point < kPoints; ++point, inputs += stride(), outputs += stride()) {
      std::array<Panel, Count> sums;
#pragma GCC unroll 8
      for (Panel& sum : sums) sum.setZero();
#pragma GCC unroll 2
      for (int input = 0; input < depth; ++input, weights += kPanel) {
        __builtin_prefetch(weights + kFetchedAhead);
        __builtin_prefetch(weights + kFetchedAhead + kLanes);
        const Panel factors = Panel::Map(weights);
#pragma GCC unroll 8
        for (int tile = 0; tile < Count; ++tile)
          sums[tile] += inputs[(tile * kPoints * stride()) + input] * factors;
      }
#pragma GCC unroll 8
      for (int tile = 0; tile < Count; ++tile)
        Panel::Map(outputs + (tile * kPoints * stride()) + column) = sums[tile];
    }
  }

  void convolve(const float* maps, int positions, const Matrix& kernel, const Finish& finish,
                float* output) const {
    for_each_group(maps, positions, Channels > 0 ? kTileRows : kMostTilesTogether,
                   [&](int first, int count, const float* inputs, float* outputs) {
                     for (int column = 0; column < stride(); column += kPanel) {
                       for_each_tile(count, [&](int tile, auto size) {
                         const std::ptrdiff_t start = tile * kPoints * stride();
                         multiply_points<decltype(size)::value>(inputs + start, kernel, column,
                                                                outputs + start);
                       });
                     }
                     scatter(outputs, first, count, finish, output);
                   });
  }

  void add_kernel_gradient(const float* maps, int positions, const float* gradient,
                           Matrix& kernel) const {
    std::array<int, kMostTilesTogether> rows{};
    for (int tile = 0; tile < kMostTilesTogether; ++tile) rows[tile] = tile * kPoints;
    for_each_group(maps, positions, kMostTilesTogether,
                   [&](int first, int count, const float* inputs, float* outputs) {
                     gather<transposed(Down::kOutput), transposed(Across::kOutput), 1>(
                         gradient, first, count, outputs);
                     for (int point = 0; point < kPoints; ++point) {
                       add_outer_products(
                           {inputs + (point * stride()), static_cast<int>(stride()), channels()},
                           std::span(rows).first(count), point * channels(),
                           outputs + (point * stride()), kernel);
                     }
                   });
  }
};

Tiling::Tiling(int height, int width, int channels)
    : tile_height_(tile_side(height)),
      tile_width_(tile_side(width)),
      channels_(channels),
      cells_(height * width) {
  for (int top = 0; top < height; top += tile_height_) {
    for (int left = 0; left < width; left += tile_width_, ++tiles_) {
      for (int row = top - 1; row <= top + tile_height_; ++row) {
        for (int column = left - 1; column <= left + tile_width_; ++column) {
          const bool is_on_board = row >= 0 && row < height && column >= 0 && column < width;
          cells_of_tiles_.push_back(is_on_board ? (row * width) + column : -1);
        }
      }
    }
  }
}

template <class Visit>
void Tiling::with_passes(const Visit& visit) const {
  const auto with_channels = [&]<int Channels>() {
    if (tile_height_ == 3)
      return tile_width_ == 3 ? visit(Passes<3, 3, Channels>{*this})
                              : visit(Passes<3, 4, Channels>{*this});
    return tile_width_ == 3 ? visit(Passes<4, 3, Channels>{*this})
                            : visit(Passes<4, 4, Channels>{*this});
  };
  // The usual width is a tenth faster as a constant.
  channels_ == 32 ? with_channels.template operator()<32>()
                  : with_channels.template operator()<0>();
}

Matrix Tiling::transform_kernel(const Matrix& direct) const {
  Matrix transformed = empty_kernel();
  with_passes([&]<class Own>(const Own& passes) {
    passes.template transform_kernel<Own::Down::kKernel, Own::Across::kKernel>(direct, transformed);
  });
  return transformed;
}

Matrix Tiling::pack_kernel(const float* weights) const {
  Matrix direct(kTaps * channels_, channels_);
  for (int row = 0; row < direct.rows(); ++row)
    direct.set_row(row, weights + (row % channels_ * kTaps) + (row / channels_), kTaps * channels_,
                   channels_);
  return transform_kernel(direct);
}

Matrix Tiling::pack_reverse_kernel(const float* weights) const {
  Matrix direct(kTaps * channels_, channels_);
  for (int row = 0; row < direct.rows(); ++row) {
    const int opposite_tap = kTaps - 1 - (row / channels_);
    direct.set_row(row, weights + (row % channels_ * channels_ * kTaps) + opposite_tap, kTaps,
                   channels_);
  }
  return transform_kernel(direct);
}

void Tiling::unpack_gradient(const Matrix& of_kernel, float* of_weights) const {
  Matrix direct(kTaps * channels_, channels_);
  with_passes([&]<class Own>(const Own& passes) {
    passes.template transform_kernel<transposed(Own::Down::kKernel),
                                     transposed(Own::Across::kKernel)>(of_kernel, direct);
  });
  for (int row = 0; row < direct.rows(); ++row)
    direct.get_row(row, of_weights + (row % channels_ * kTaps) + (row / channels_),
                   kTaps * channels_, channels_);
}

void Tiling::convolve(const float* maps, int positions, const Matrix& kernel, const Finish& finish,
                      float* output) const {
  with_passes(
      [&](const auto& passes) { passes.convolve(maps, positions, kernel, finish, output); });
}

void Tiling::add_kernel_gradient(const float* maps, int positions, const float* gradient,
                                 Matrix& kernel) const {
  with_passes(
      [&](const auto& passes) { passes.add_kernel_gradient(maps, positions, gradient, kernel); });
}

}  // namespace mctsnet::packed
