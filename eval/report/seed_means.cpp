#include "eval/report/seed_means.h"

#include <map>
#include <set>

#include "core/strings.h"
#include "eval/report/figures.h"

namespace mctsnet::detail {
namespace {

struct SeededRow {
  std::string seed;
  const ResultRow* row;
};

Figure mean_figure(const std::vector<SeededRow>& rows, const std::string& name) {
  std::map<std::string, std::vector<Estimate>> by_seed;
  for (const auto& [seed, row] : rows) {
    if (const Figure* figure = find_named(row->figures, name)) {
      by_seed[seed].push_back(figure->estimate);
    }
  }
  std::vector<double> samples;
  Estimate own;
  for (const auto& [seed, repeats] : by_seed) {
    own = {};
    const auto count = static_cast<double>(repeats.size());
    for (const Estimate& repeat : repeats) {
      own.value += repeat.value / count;
      own.low += repeat.low / count;
      own.high += repeat.high / count;
    }
    samples.push_back(own.value);
  }
  if (std::ranges::min(samples) == std::ranges::max(samples)) return {name, own};

  const FigureStyle& style = style_of(name);
  const Estimate mean = t_interval(samples);
  return {name,
          {.value = mean.value,
           .low = std::max(mean.low, style.least),
           .high = std::min(mean.high, style.most)}};
}

/// Each text that the note has in some run, once.
Field merged_note(const std::vector<SeededRow>& rows, const std::string& name) {
  std::vector<std::string> texts;
  for (const SeededRow& seeded : rows) {
    const Field* note = find_named(seeded.row->notes, name);
    if (note != nullptr && std::ranges::count(texts, note->text) == 0) texts.push_back(note->text);
  }
  return {name, join(texts, " / ")};
}

MeanRow mean_row(const std::vector<SeededRow>& rows) {
  ResultRow mean{.labels = rows.front().row->labels};
  std::set<std::string> seeds;
  for (const auto& [seed, row] : rows) {
    seeds.insert(seed);
    for (const Figure& figure : row->figures) {
      if (find_named(mean.figures, figure.name) != nullptr) continue;
      mean.figures.push_back(mean_figure(rows, figure.name));
    }
    for (const Field& note : row->notes) {
      if (find_named(mean.notes, note.name) != nullptr) continue;
      mean.notes.push_back(merged_note(rows, note.name));
    }
  }
  return {.result = std::move(mean), .seeds = static_cast<int>(seeds.size())};
}

}  // namespace

std::vector<MeanRow> means_over_seeds(const std::vector<const StoredRun*>& runs) {
  std::vector<std::vector<SeededRow>> matched;
  for (const StoredRun* run : runs) {
    for (const ResultRow& row : run->rows) {
      const auto found = std::ranges::find_if(
          matched, [&](const auto& rows) { return rows.front().row->labels == row.labels; });
      (found != matched.end() ? *found : matched.emplace_back())
          .push_back({text_of(run->settings, "seed"), &row});
    }
  }
  std::vector<MeanRow> means;
  means.reserve(matched.size());
  for (const std::vector<SeededRow>& rows : matched) means.push_back(mean_row(rows));
  return means;
}

}  // namespace mctsnet::detail
