// Reads and writes JSON as C++ types.
//
// The driver comes before the solution, out of reach of its macros (`#define int long long`), and
// includes few headers, whose names could collide with its globals.

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

namespace harness_driver {

// The two lines that turn a request down.
struct Refusal {
    std::string lines;
};

struct Request {
    const std::string& json;
    std::size_t at;

    bool eat(char wanted) {
        bool found = json[at] == wanted;
        at += found;
        return found;
    }

    // Moves to the next item of a list, or past its end.
    bool has_item() {
        if (eat(',')) eat(' ');
        return !eat(']');
    }

    std::string word() {
        std::size_t start = at;
        at = json.find_first_of(",]", at);
        return json.substr(start, at - start);
    }
};

// The nodes of the latest call.
static std::vector<void*> given;

inline Refusal misfit(std::size_t start, const std::string& wanted) {
    return Refusal{wanted + "\n!" + std::to_string(start) + "\n"};
}

template <class T>
Refusal unsupported(const char* role) {
    std::string name = __PRETTY_FUNCTION__;
    name = name.substr(name.find("T = ") + 4);
    name = name.substr(0, name.size() - 1);
    for (std::size_t at; (at = name.find("__cxx11::")) != name.npos;) name.erase(at, 9);
    return Refusal{std::string("the ") + role + " type `" + name + "` is not supported; use " +
                   "numbers, bool, char, string and vectors of those\n?\n"};
}

template <class T, class = void>
struct Json {
    static T read(Request&) { throw unsupported<T>("parameter"); }
    static void write(const T&, std::string&) { throw unsupported<T>("result"); }
};

// What a function that returns nothing returns: `(call(), Nothing())` is any call's result.
struct Nothing {};

template <class T>
std::decay_t<T> operator,(T&& result, Nothing) {
    return static_cast<T&&>(result);
}

template <>
struct Json<Nothing> {
    static void write(Nothing, std::string& out) { out += "null"; }
};

template <class T>
struct Json<T, std::enable_if_t<std::is_integral<T>::value>> {
    static T read(Request& request) {
        std::size_t start = request.at;
        std::string word = request.word();
        char* end;
        errno = 0;
        auto wide = std::is_signed<T>::value ? std::strtoll(word.c_str(), &end, 10)
                                             : std::strtoull(word.c_str(), &end, 10);
        T value = static_cast<T>(wide);
        bool whole = end != word.c_str() && (!*end || std::string(end) == ".0");
        if (!whole || errno || static_cast<decltype(wide)>(value) != wide ||
            (word[0] == '-' && !std::is_signed<T>::value)) {
            throw misfit(start, "an integer of " + std::to_string(8 * sizeof(T)) + " bits");
        }
        return value;
    }
    static void write(T value, std::string& out) { out += std::to_string(value); }
};

template <class T>
struct Json<T, std::enable_if_t<std::is_floating_point<T>::value>> {
    static T read(Request& request) {
        std::size_t start = request.at;
        std::string word = request.word();
        char* end;
        T value = std::is_same<T, long double>::value ? std::strtold(word.c_str(), &end)
                                                      : std::strtod(word.c_str(), &end);
        if (end == word.c_str() || *end) throw misfit(start, "a number");
        return value;
    }
    // With the fewest digits that read back as the same value.
    static void write(T value, std::string& out) {
        char digits[40];
        for (int count = sizeof(T) == 4 ? 6 : 15; count <= 17; count++) {
            std::snprintf(digits, sizeof digits, "%#.*g", count, static_cast<double>(value));
            if (static_cast<T>(std::strtod(digits, nullptr)) == value) break;
        }
        std::string text = value != value ? "NaN" : digits;
        while (text.find('e') == text.npos && text.back() == '0' && text[text.size() - 2] != '.') {
            text.pop_back();
        }
        out += text;
    }
};

template <>
struct Json<bool> {
    static bool read(Request& request) {
        std::size_t start = request.at;
        std::string word = request.word();
        if (word != "true" && word != "false") throw misfit(start, "true or false");
        return word == "true";
    }
    static void write(bool value, std::string& out) { out += value ? "true" : "false"; }
};

template <>
struct Json<std::string> {
    static std::string read(Request& request) {
        if (!request.eat('"')) throw misfit(request.at, "a string");
        std::string text;
        while (!request.eat('"')) {
            bool escaped = request.eat('\\');
            char letter = request.json[request.at++];
            std::size_t known = escaped ? std::string("ntrbf").find(letter) : text.npos;
            if (escaped && letter == 'u') {
                int code = std::stoi(request.json.substr(request.at, 4), nullptr, 16);
                text += code == 0xA0 ? std::string("\xC2\xA0") : std::string(1, char(code));
                request.at += 4;
            } else {
                text += known == text.npos ? letter : "\n\t\r\b\f"[known];
            }
        }
        return text;
    }
    static void write(const std::string& text, std::string& out) {
        out += '"';
        for (unsigned char letter : text) {
            if (letter == '"' || letter == '\\') out += '\\';
            if (letter >= ' ') {
                out += char(letter);
            } else {
                out += letter < 16 ? "\\u000" : "\\u001";
                out += "0123456789abcdef"[letter % 16];
            }
        }
        out += '"';
    }
};

template <>
struct Json<char> {
    static char read(Request& request) {
        std::size_t start = request.at;
        std::string text = Json<std::string>::read(request);
        if (text.size() != 1) throw misfit(start, "a string of one character");
        return text[0];
    }
    static void write(char value, std::string& out) {
        Json<std::string>::write(std::string(1, value), out);
    }
};

template <class T>
struct Json<std::vector<T>> {
    static std::vector<T> read(Request& request) {
        if (!request.eat('[')) throw misfit(request.at, "a list");
        std::vector<T> items;
        while (request.has_item()) items.push_back(Json<T>::read(request));
        return items;
    }
    static void write(const std::vector<T>& items, std::string& out) {
        out += '[';
        for (std::size_t index = 0; index < items.size(); index++) {
            if (index) out += ", ";
            Json<T>::write(items[index], out);
        }
        out += ']';
    }
};

}  // namespace harness_driver
