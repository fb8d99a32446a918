#include "view/sdl/framebuffer.h"

static SDL_Point size_wanted(const Framebuffer *frame) {
    SDL_Point size = {0};
    if (frame->uploader)
        SDL_GetRendererOutputSize(frame->uploader, &size.x, &size.y);
    else
        SDL_GetWindowSize(frame->window, &size.x, &size.y);
    return size;
}

static void drop_pixels(Framebuffer *frame) {
    if (frame->renderer)
        SDL_DestroyRenderer(frame->renderer);
    if (frame->upload)
        SDL_DestroyTexture(frame->upload);
    if (frame->uploader)
        SDL_FreeSurface(frame->pixels);
    *frame = (Framebuffer){frame->window, .uploader = frame->uploader};
}

bool framebuffer_open(Framebuffer *frame, SDL_Window *window) {
    frame->window = window;
    if (strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0 &&
        !(frame->uploader = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED)))
        return false;
    return framebuffer_renew(frame);
}

void framebuffer_close(Framebuffer *frame) {
    drop_pixels(frame);
    if (frame->uploader)
        SDL_DestroyRenderer(frame->uploader);
    *frame = (Framebuffer){0};
}

bool framebuffer_is_outdated(const Framebuffer *frame) {
    const SDL_Point size = size_wanted(frame);
    return frame->lost || !frame->renderer || size.x != frame->pixels->w ||
           size.y != frame->pixels->h;
}

bool framebuffer_renew(Framebuffer *frame) {
    const SDL_Point size = size_wanted(frame);
    drop_pixels(frame);
    if (frame->uploader) {
        frame->upload = SDL_CreateTexture(frame->uploader, SDL_PIXELFORMAT_RGB888,
                                          SDL_TEXTUREACCESS_STREAMING, size.x, size.y);
        if (frame->upload)
            frame->pixels =
                SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGB888);
    } else {
        frame->pixels = SDL_GetWindowSurface(frame->window);
    }
    frame->renderer = frame->pixels ? SDL_CreateSoftwareRenderer(frame->pixels) : NULL;
    return frame->renderer;
}

void framebuffer_show(const Framebuffer *frame) {
    if (!frame->renderer)
        return;
    SDL_RenderFlush(frame->renderer);
    if (frame->uploader) {
        SDL_UpdateTexture(frame->upload, NULL, frame->pixels->pixels, frame->pixels->pitch);
        SDL_RenderCopy(frame->uploader, frame->upload, NULL, NULL);
        SDL_RenderPresent(frame->uploader);
    } else {
        SDL_UpdateWindowSurface(frame->window);
    }
}
