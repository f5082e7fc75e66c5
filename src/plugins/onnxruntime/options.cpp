#include "options.hpp"

#include "operator.hpp"

#include <charconv>
#include <functional>
#include <map>
#include <sstream>

namespace clresample::ort {
namespace {

using Words = std::set<std::string>;

std::string one_of(const Words& known, const std::string& subject, const std::string& word) {
    std::string list;
    for (const std::string& choice : known) {
        list.append(list.empty() ? "" : ", ").append(choice);
    }
    require(known.count(word) != 0, subject + " is \"" + word + "\": it must be one of " + list);
    return word;
}

uint32_t microseconds(const std::string& text) {
    uint32_t number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    require(error == std::errc() && stop == end,
            "threshold is \"" + text + "\": it must be a whole number of microseconds below 2^32");
    return number;
}

Words chosen_operators(const Words& known, const std::string& text) {
    Words chosen;
    std::istringstream names(text);
    for (std::string name; std::getline(names >> std::ws, name, ',');) {
        chosen.insert(one_of(known, "a name in operators", name));
    }
    return chosen;
}

}  // namespace

Options::Options(const OrtSessionOptions* session) {
    OrtKeyValuePairs* owned = nullptr;
    Ort::ThrowOnError(Ort::GetApi().GetSessionOptionsConfigEntries(session, &owned));
    auto entries = Ort::KeyValuePairs(owned).GetKeyValuePairs();

    for (const Offer& offer : offers) {
        operators.insert(offer.name);
    }
    // A node that is left would then be an error.
    if (entries["session.disable_cpu_ep_fallback"] == "1") {
        threshold_microseconds = 0;
    }

    using Text = const std::string&;
    const std::map<std::string, std::function<void(Text)>> setters{
        {"cache_dir", [&](Text text) { cache_dir = text; }},
        {"compile",
         [&](Text text) {
             const bool tuned = one_of({"plain", "tuned"}, "compile", text) == "tuned";
             compile = tuned ? CLRS_COMPILE_ANY : CLRS_COMPILE_PLAIN;
         }},
        {"device", [&](Text text) { device = text; }},
        {"operators", [&](Text text) { operators = chosen_operators(operators, text); }},
        {"threshold", [&](Text text) { threshold_microseconds = microseconds(text); }},
        {"whole_corners",
         [&](Text text) {
             whole_corners = one_of({"0", "1"}, "whole_corners", text) == "1";
         }},
    };
    Words names;
    for (const auto& [name, setter] : setters) {
        names.insert(name);
    }
    const std::string prefix = std::string("ep.") + provider_name + ".";
    for (const auto& [key, text] : entries) {
        if (key.rfind(prefix, 0) == 0) {
            setters.at(one_of(names, "an option's name", key.substr(prefix.size())))(text);
        }
    }
}

}  // namespace clresample::ort
