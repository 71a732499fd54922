export const requiring = (provider, constraint) =>
  `terraform {\n  required_providers {\n    ${provider} = {\n      source  = "hashicorp/${provider}"\n      version = "${constraint}"\n    }\n  }\n}\n`;

export const appRelease = (body, header = 'resource "helm_release" "app"') =>
  `${header} {\n  name  = "app"\n  chart = "oci://registry.example.com/app"\n${body}\n}\n`;

const PROVIDER_2 = `provider "helm" {
  kubernetes {
    host = "https://127.0.0.1:6443"

    # A token lasts 15 minutes.
    exec {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "aws"
    }
  }

  registry {
    url      = "oci://registry.example.com"
    username = "robot"
    password = "unused"
  }

  experiments {
    manifest = false
  }
}
`;

const PROVIDER_3 = `provider "helm" {
  kubernetes = {
    host = "https://127.0.0.1:6443"

    # A token lasts 15 minutes.
    exec = {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "aws"
    }
  }

  registries = [
    {
      url      = "oci://registry.example.com"
      username = "robot"
      password = "unused"
    },
  ]

  experiments = {
    manifest = false
  }
}
`;

const BLOCKS = appRelease(`
  # Two for a rolling update.
  set {
    name  = "replicas" # at least
    value = 2
  }

  set {
    name  = "motd"
    value = <<EOT
hello
EOT
  } # shown at login

  set_list {
    name  = "zones"
    value = ["a", "b"]
  }

  postrender {
    binary_path = "./patch"
  }`);

const ATTRIBUTES = appRelease(`
  set = [
    # Two for a rolling update.
    {
      name  = "replicas" # at least
      value = 2
    },
    {
      name  = "motd"
      value = <<EOT
hello
EOT
    }, # shown at login
  ]

  set_list = [
    {
      name  = "zones"
      value = ["a", "b"]
    },
  ]

  postrender = {
    binary_path = "./patch"
  }`);

const ignoring = (postrender, items) =>
  appRelease(`
  ${postrender} {
    binary_path = "./patch"
  }

  lifecycle {
    ignore_changes = [${items}]
  }`);
const IGNORING_2 = ignoring('postrender', 'postrender[0].args, metadata[0].notes, set, set_list[0].value');
const IGNORING_3 = ignoring('postrender =', 'postrender.args, metadata.notes, set, set_list[0].value');

/** Code that one major of the Helm provider refuses, the first name in it that is refused, and what it becomes. */
export const CONVERSIONS = [
  { name: 'a provider block, up', major: 3, at: 'kubernetes', from: PROVIDER_2, to: PROVIDER_3 },
  {
    name: 'a provider block, down',
    major: 2,
    at: 'kubernetes',
    from: PROVIDER_3,
    to: PROVIDER_2,
  },
  { name: 'a release with comments, up', major: 3, at: 'set', from: BLOCKS, to: ATTRIBUTES },
  { name: 'a release with comments, down', major: 2, at: 'set', from: ATTRIBUTES, to: BLOCKS },
  {
    name: 'dynamic blocks among plain ones',
    major: 3,
    at: 'set',
    from: appRelease(`
  set {
    name  = "first"
    value = "1"
  }

  dynamic "set" {
    # One for each label.
    for_each = zipmap(["team"], ["shop"])

    content {
      name  = "labels.\${set.key}"
      value = set.value
    }
  }

  wait = false

  dynamic "set" {
    for_each = terraform.workspace == "dev" ? [{ id = "debug" }] : []
    iterator = flag

    content {
      name  = flag.value.id
      value = true
    }
  }`),
    to: appRelease(`
  set = concat(
    [
      {
        name  = "first"
        value = "1"
      },
    ],
    # One for each label.
    [
      for key, value in zipmap(["team"], ["shop"]) : {
        name  = "labels.\${key}"
        value = value
      }
    ],
    [
      for flag in terraform.workspace == "dev" ? [{ id = "debug" }] : [] : {
        name  = flag.id
        value = true
      }
    ],
  )

  wait = false`),
  },
  {
    name: 'a dynamic block that stands once',
    major: 3,
    at: '"postrender"',
    from: appRelease(`
  dynamic "postrender" {
    for_each = ["./patch"]
    content {
      binary_path = postrender.value
    }
  }`),
    to: appRelease(`
  postrender = one([
    for postrender in ["./patch"] : {
      binary_path = postrender
    }
  ])`),
  },
  { name: 'ignore_changes, up', major: 3, at: 'postrender', from: IGNORING_2, to: IGNORING_3 },
  { name: 'ignore_changes, down', major: 2, at: 'postrender', from: IGNORING_3, to: IGNORING_2 },
  {
    name: 'a for_each over several lines',
    major: 3,
    at: '"set"',
    from: appRelease(`
  dynamic "set" {
    for_each = merge({
      a = 1
    }, {})
    content {
      name  = set.key
      value = set.value
    }
  }`),
    to: appRelease(`
  set = [
    for key, value in merge({
      a = 1
      }, {}) : {
      name  = key
      value = value
    }
  ]`),
  },
  {
    name: 'a template data source',
    major: 3,
    at: 'set_sensitive',
    from: appRelease('\n  set_sensitive {\n    name  = "a"\n    value = "b"\n  }', 'data "helm_template" "app"'),
    to: appRelease(
      '\n  set_sensitive = [\n    {\n      name  = "a"\n      value = "b"\n    },\n  ]',
      'data "helm_template" "app"',
    ),
  },
  {
    name: 'objects on one line',
    major: 2,
    at: 'set',
    from: appRelease('\n  set = [{ name = "a", value = 1 }, { "name" : "b", value : 2 }]'),
    to: appRelease('\n  set {\n    name  = "a"\n    value = 1\n  }\n\n  set {\n    name  = "b"\n    value = 2\n  }'),
  },
  {
    name: 'a string that is only an interpolation',
    major: 2,
    at: 'set',
    from: appRelease('\n  set = [{ name = "a", value = "${path.module}" }]'),
    to: appRelease('\n  set {\n    name  = "a"\n    value = path.module\n  }'),
  },
  {
    name: 'a computed list',
    major: 2,
    at: 'set',
    from: appRelease('\n  set = [for name in ["a"] : { name = name, value = 1 }]'),
    to: appRelease(`
  dynamic "set" {
    for_each = [for name in ["a"] : { name = name, value = 1 }]

    content {
      name  = set.value.name
      value = set.value.value
      type  = try(set.value.type, null)
    }
  }`),
  },
];
