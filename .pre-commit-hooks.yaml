# A changed values file or module affects roots whose own files did not change, so no file names are passed.
- id: eks-addon-doctor
  name: eks-addon-doctor
  description: Finds EKS add-on misconfigurations in Terraform, Terragrunt and GitOps files.
  entry: eks-addon-doctor scan
  language: node
  files: \.(tf|tofu|tfvars|hcl|json|ya?ml|tftpl|tpl|tmpl)$
  pass_filenames: false

- id: eks-addon-doctor-fix
  name: eks-addon-doctor --fix
  description: Finds EKS add-on misconfigurations in Terraform, Terragrunt and GitOps files, and writes the fixes.
  entry: eks-addon-doctor scan --fix
  language: node
  files: \.(tf|tofu|tfvars|hcl|json|ya?ml|tftpl|tpl|tmpl)$
  pass_filenames: false
