// SPDX-License-Identifier: GPL-3.0-only
#include "base/shared_text.h"

#include <mutex>
#include <unordered_map>

namespace toroid {
namespace {

struct TextPool {
    std::mutex mutex;
    /// Each key is a view of the text that it maps to.
    std::unordered_map<std::string_view, std::weak_ptr<const std::string>> texts;
};

} // namespace

SharedText::SharedText(std::string_view text)
{
    // Each text holds a reference to the pool, because a text may outlive this static variable at exit.
    static const auto thePool = std::make_shared<TextPool>();
    if (text.empty())
        return;
    const std::scoped_lock lock(thePool->mutex);
    if (const auto known = thePool->texts.find(text); known != thePool->texts.end()) {
        m_text = known->second.lock();
        if (m_text)
            return;
        // The entry has expired: another thread is deleting that text.
        thePool->texts.erase(known);
    }
    const auto release = [pool = thePool](const std::string* unused) {
        const std::scoped_lock deletionLock(pool->mutex);
        if (const auto entry = pool->texts.find(*unused); entry != pool->texts.end() && entry->second.expired())
            pool->texts.erase(entry);
        delete unused;
    };
    m_text = {new std::string(text), release};
    thePool->texts.emplace(*m_text, m_text);
}

} // namespace toroid
