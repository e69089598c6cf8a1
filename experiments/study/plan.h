// The study of paper/ as data: pieces of work, each one command of this program, and the tables
// that their results fill.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/json.h"

namespace mctsnet::study {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Where a piece's result shows. Pieces that fill the same cell are its seeds.
struct Cell {
  std::string table;
  /// An object: the row's labels.
  Json row;
  std::string column;
  /// A JSON pointer into the piece's record.
  std::string source;
};

struct Piece {
  /// Also its run folder, so a later piece reads its model by naming it in an override. The first
  /// part of the path names the file that keeps its record.
  std::string name;
  /// The command and its overrides.
  Words words;
  /// On one core, with any data set that it is the first to need.
  double minutes = 0;
  /// Each is a piece that chooses settings, and the key under which they are added, such as "a".
  /// `tune` gives its best ones, and `accuracy` the simulations that its time allowed.
  std::vector<std::pair<std::string, std::string>> tuned;
  std::vector<Cell> cells;
  /// If not empty, its model is kept under this name.
  std::string model;
  /// Whether that model is one of the `pretrained`.
  bool ships = false;
};

struct Column {
  std::string key;
  std::string title;
  int decimals = 0;
  double scale = 1;
  /// If not empty, this is that column's paired difference from the row whose labels are this
  /// row's, changed by `against`.
  std::string difference_of;
  Json against;
};

/// A line for each value of the label `series`.
struct Plot {
  std::string column;
  std::string series;
  std::string x;
  /// Series so far off that they would flatten the others.
  Words left_out;
};

struct TableDesign {
  std::string name;
  std::string caption;
  std::vector<Column> columns;
  std::vector<Plot> plots;
};

struct Scale {
  /// Everything, too small to learn anything.
  bool is_quick = false;
  /// Whether `outside`, in the working folder, has other people's data.
  bool has_outside_data = false;

  template <class T>
  T pick(const T& full, const T& quick) const {
    return is_quick ? quick : full;
  }
  std::string set(const std::string& key, int full, int quick) const {
    return key + '=' + std::to_string(pick(full, quick));
  }
  /// What shrinks a training run.
  Words small_training(const Words& more = {}) const;
};

struct Plan {
  /// Each comes after those that it needs.
  std::vector<Piece> pieces;
  std::vector<TableDesign> tables;

  /// Of several overrides of one key, it keeps the last. Returns the piece's name.
  std::string add(Piece piece);
};

Plan make_plan(const Scale& scale);

/// An agent as the study enters it.
struct Entry {
  std::string label;
  /// An option of the group `agent`.
  std::string agent;
  /// Such as "simulations=25".
  Words settings;
  /// If not empty, the `tune` piece that chose its constants.
  std::string tuner;

  /// For the config key `key`: "agent", "a" or "b".
  Words words(const std::string& key) const;
  Entry with(const Words& more) const { return {label, agent, settings + more, tuner}; }
};

/// These add the entries' words and tuners to the piece.
Piece with_agent(Piece piece, const Entry& agent);
Piece with_players(Piece piece, const Entry& a, const Entry& b);

std::string checkpoint(const std::string& piece);
std::string simulations(int count);

// A file for each part.
void plan_connect4(Plan& plan, const Scale& scale);
void plan_ablations(Plan& plan, const Scale& scale);
void plan_sokoban(Plan& plan, const Scale& scale);
void plan_large_games(Plan& plan, const Scale& scale);
void plan_self_play(Plan& plan, const Scale& scale);

/// What the ablations share with the main comparison.
struct ConnectFour {
  /// The overrides that choose the data, for training and for measuring.
  static Words training(const Scale& scale);
  static Words tower_training(const Scale& scale);
  static Words exams(const Scale& scale);
  static std::string tower(int seed);
  /// Tuned, on that seed's tower.
  static Entry puct_for_play(int seed);
  /// The ablations use the towers of the first seeds.
  static int ablation_seeds(const Scale& scale) { return scale.pick(3, 1); }
};

}  // namespace mctsnet::study
