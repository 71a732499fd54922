/** The arguments and blocks of `lifecycle` whose effect we know, in Terraform or OpenTofu. */
const KNOWN_SETTINGS = new Set([
  'action_trigger',
  'create_before_destroy',
  'destroy',
  'enabled',
  'ignore_changes',
  'postcondition',
  'precondition',
  'prevent_destroy',
  'replace_triggered_by',
]);

/** Any other setting may change whether and how Terraform creates, updates or destroys the resource. */
export const isUnknownLifecycleSetting = (name: string): boolean => !KNOWN_SETTINGS.has(name);
