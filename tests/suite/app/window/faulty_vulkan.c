// Stands in front of the Vulkan loader at LOADER. While the file at FAULT holds a VkResult, that is
// the answer to each request for a swapchain's image. Each answer is printed, with its time in ms.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef void *(*Lookup)(void *, const char *);
typedef int (*Acquire)(void *, uint64_t, uint64_t, uint64_t, uint64_t, uint32_t *);

static Lookup device_lookup;

static int acquire(void *device, uint64_t swapchain, uint64_t timeout, uint64_t semaphore,
                   uint64_t fence, uint32_t *index) {
    int fault = 0;
    FILE *file = fopen(FAULT, "r");
    if (file) {
        if (fscanf(file, "%d", &fault) != 1) fault = 0;
        fclose(file);
    }
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    printf("\n%.3f %s\n", now.tv_sec * 1e3 + now.tv_nsec / 1e6, fault ? "refused" : "acquired");
    fflush(stdout);
    Acquire real = (Acquire)device_lookup(device, "vkAcquireNextImageKHR");
    return fault ? fault : real(device, swapchain, timeout, semaphore, fence, index);
}

static void *faulty_device_lookup(void *device, const char *name) {
    return strcmp(name, "vkAcquireNextImageKHR") ? device_lookup(device, name) : (void *)acquire;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    Lookup lookup = (Lookup)dlsym(dlopen(LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    if (strcmp(name, "vkGetDeviceProcAddr")) return lookup(instance, name);
    device_lookup = (Lookup)lookup(instance, name);
    return (void *)faulty_device_lookup;
}
