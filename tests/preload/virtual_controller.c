/* Plugs SDL's virtual game controller into the program, and works it as the file ./controller says.
 * Each time that the program looks at its controllers, one more line of that file is carried out:
 * "plug", "unplug", or SDL's names of buttons and axes with their values, as in "a 1 leftx -32768".
 * A byte is then added to ./controller.done. */
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

static SDL_Joystick *joystick;

static void plug(void) {
    joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
}

static void unplug(void) {
    for (int device = SDL_NumJoysticks(); device-- > 0;)
        if (SDL_JoystickIsVirtual(device))
            SDL_JoystickDetachVirtual(device);
    SDL_JoystickClose(joystick);
    joystick = NULL;
}

static void set(const char *name, const char *number) {
    const long value = strtol(number, NULL, 10);
    const SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(name);
    if (axis != SDL_CONTROLLER_AXIS_INVALID)
        SDL_JoystickSetVirtualAxis(joystick, axis, (Sint16)value);
    else
        SDL_JoystickSetVirtualButton(joystick, SDL_GameControllerGetButtonFromString(name),
                                     (Uint8)value);
}

static void carry_out(char *line) {
    char *rest = NULL;
    for (char *word = strtok_r(line, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest)) {
        if (strcmp(word, "plug") == 0)
            plug();
        else if (strcmp(word, "unplug") == 0)
            unplug();
        else
            set(word, rest), strtok_r(NULL, " \n", &rest);
    }
    FILE *done = fopen("controller.done", "ae");
    if (done) {
        fputc('.', done);
        fclose(done);
    }
}

void SDL_GameControllerUpdate(void) {
    static FILE *script;
    static void (*update)(void);
    char line[256];
    if (!update) {
        *(void **)&update = dlsym(RTLD_NEXT, "SDL_GameControllerUpdate");
        script = fopen("controller", "re");
    }
    if (script && fgets(line, sizeof line, script))
        carry_out(line);
    else if (script)
        clearerr(script);
    update();
}
