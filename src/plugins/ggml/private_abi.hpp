// The layouts that ggml keeps in headers that it does not install. Only their order and types are
// ggml's. A null function is an optional one that this backend lacks.
#pragma once

#include <ggml-backend.h>
#include <ggml.h>

#include <cstddef>

namespace clresample::ggml {

// ggml has changed the tables below without changing this number.
constexpr int backend_api_version = CLRS_GGML_API_VERSION;

struct BackendTable {
    const char* (*name)(ggml_backend_t);
    void (*destroy)(ggml_backend_t);
    void (*write_async)(ggml_backend_t, ggml_tensor*, const void*, size_t, size_t);
    void (*read_async)(ggml_backend_t, const ggml_tensor*, void*, size_t, size_t);
#if CLRS_GGML_HAS_2D_COPIES
    void (*write_2d_async)(ggml_backend_t, ggml_tensor*, const void*, size_t, size_t, size_t,
                           size_t, size_t);
    void (*read_2d_async)(ggml_backend_t, const ggml_tensor*, void*, size_t, size_t, size_t, size_t,
                          size_t);
#endif
    bool (*copy_async)(ggml_backend_t, ggml_backend_t, const ggml_tensor*, ggml_tensor*);
    void (*synchronize)(ggml_backend_t);
    ggml_backend_graph_plan_t (*create_graph_plan)(ggml_backend_t, const ggml_cgraph*);
    void (*destroy_graph_plan)(ggml_backend_t, ggml_backend_graph_plan_t);
    void (*update_graph_plan)(ggml_backend_t, ggml_backend_graph_plan_t, const ggml_cgraph*);
    ggml_status (*compute_graph_plan)(ggml_backend_t, ggml_backend_graph_plan_t);
    ggml_status (*compute_graph)(ggml_backend_t, ggml_cgraph*);
    void (*record_event)(ggml_backend_t, ggml_backend_event_t);
    void (*await_event)(ggml_backend_t, ggml_backend_event_t);
    void (*optimize_graph)();  // its parameters differ between releases
};

struct DeviceTable {
    const char* (*name)(ggml_backend_dev_t);
    const char* (*description)(ggml_backend_dev_t);
    void (*memory)(ggml_backend_dev_t, size_t* free, size_t* total);
    enum ggml_backend_dev_type (*type)(ggml_backend_dev_t);
    void (*properties)(ggml_backend_dev_t, ggml_backend_dev_props*);
    ggml_backend_t (*create_backend)(ggml_backend_dev_t, const char* parameters);
    ggml_backend_buffer_type_t (*buffer_type)(ggml_backend_dev_t);
    ggml_backend_buffer_type_t (*pinned_buffer_type)(ggml_backend_dev_t);
    ggml_backend_buffer_t (*wrap_host_memory)(ggml_backend_dev_t, void*, size_t, size_t);
    bool (*takes_node)(ggml_backend_dev_t, const ggml_tensor*);
    bool (*takes_buffer_type)(ggml_backend_dev_t, ggml_backend_buffer_type_t);
    bool (*wants_offload)(ggml_backend_dev_t, const ggml_tensor*);
    ggml_backend_event_t (*create_event)(ggml_backend_dev_t);
    void (*destroy_event)(ggml_backend_dev_t, ggml_backend_event_t);
    void (*synchronize_event)(ggml_backend_dev_t, ggml_backend_event_t);
};

struct RegistryTable {
    const char* (*name)(ggml_backend_reg_t);
    size_t (*device_count)(ggml_backend_reg_t);
    ggml_backend_dev_t (*device)(ggml_backend_reg_t, size_t index);
    void* (*find_function)(ggml_backend_reg_t, const char* name);
};

// What ggml_custom_4d leaves in a node's op_params.
struct CustomParameters {
    ggml_custom_op_t function;
    int task_count;
    void* user;
};

}  // namespace clresample::ggml

struct ggml_backend {
    ggml_guid_t guid;
    clresample::ggml::BackendTable table;
    ggml_backend_dev_t device;
    void* context;
};

struct ggml_backend_device {
    clresample::ggml::DeviceTable table;
    ggml_backend_reg_t registry;
    void* context;
};

struct ggml_backend_reg {
    int api_version;
    clresample::ggml::RegistryTable table;
    void* context;
};
