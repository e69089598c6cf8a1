// The character sets of SGF files.
//
// A file must be decoded before it is parsed: in Shift JIS, GBK and Big5 the second byte of a
// letter can be that of '\' or ']'.
#pragma once

#include <string>

namespace mctsnet::sgf {

/// `bytes` as UTF-8. Unless they are that already, they are read in the set that CA names and in
/// those that programs use without naming them, and the reading with the soundest brackets is
/// taken; among equals, CA's. Bytes that are no letter become U+FFFD.
std::string to_utf8(std::string bytes);

}  // namespace mctsnet::sgf
