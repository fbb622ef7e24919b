#pragma once

namespace brazier {

/// The base of every abstract class: it has a virtual destructor, and is neither copied nor moved.
class Interface {
public:
    Interface() = default;
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    Interface(Interface&&) = delete;
    Interface& operator=(Interface&&) = delete;
    virtual ~Interface() = default;
};

}  // namespace brazier
