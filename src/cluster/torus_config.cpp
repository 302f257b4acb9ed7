// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/torus_config.h"

namespace toroid {
namespace {

/// Adds the `stronger` images, which replace those of the same kind.
void overlay(Images& images, const Images& stronger)
{
    for (const auto& image : stronger) {
        std::erase_if(images, [&](const Image& known) { return known.kind == image.kind; });
        images.push_back(image);
    }
    std::ranges::sort(images, {}, &Image::kind);
}

} // namespace

Images TorusConfig::imagesFor(const Images& asked, const Footprint& footprint) const
{
    const auto defined = std::ranges::find(blocks, footprint, &BlockDefinition::footprint);
    auto images = defined != blocks.end() ? defined->images : Images();
    overlay(images, asked);
    std::erase_if(images, [&](const Image& image) { return std::ranges::count(defaultImages, image) > 0; });
    return images;
}

Images TorusConfig::withDefaults(const Images& images) const
{
    auto all = defaultImages;
    overlay(all, images);
    return all;
}

} // namespace toroid
