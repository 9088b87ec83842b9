/* The drivers and libraries that are known by name: what they serve, and who packages them. */
#ifndef DEVINFO_DOCTOR_PRODUCTS_H
#define DEVINFO_DOCTOR_PRODUCTS_H

#include "model/hardware.h"

enum distribution { DEBIAN, UBUNTU, FEDORA, ARCH, SUSE, DISTRIBUTION_COUNT };

struct product {
    const char *library; /* as a manifest or a dependency names it */
    const char *packages[DISTRIBUTION_COUNT];
    /* The rest is for drivers. */
    enum api api;
    uint64_t vendor;            /* VENDOR_NONE if it is for no one vendor's cards */
    const char *kernel_drivers; /* the words of those that it works over; NULL for no GPU driver */
    const char *manifest;       /* how its manifest's name begins */
};

/* The one to recommend for a card comes first. It ends with a row that has no library. */
extern const struct product products[];

/* By a library's path or name, in any version; NULL if it is not known. */
const struct product *product_of_library(const char *library);
const struct product *product_of_driver(const struct driver *driver);
bool product_serves(const struct product *product, enum api api, const char *kernel_driver);

/* "libegl1", or for a distribution that is NULL or unknown, the package of each that is known. */
char *product_package(const struct product *product, const char *distribution);

/* The driver of rusticl's for a kernel driver, or NULL. */
const char *rusticl_driver_for(const char *kernel_driver);

#endif
