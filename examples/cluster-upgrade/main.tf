# A cluster on Kubernetes 1.31, with add-ons that must move before and after its control plane.
variable "vpc_id" {
  type = string
}

variable "private_subnet_ids" {
  type = list(string)
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name    = "storefront"
  cluster_version = "1.31"
  vpc_id          = var.vpc_id
  subnet_ids      = var.private_subnet_ids

  cluster_addons = {
    eks-pod-identity-agent = {}
    kube-proxy             = { addon_version = "v1.31.0-eksbuild.2" }
  }

  eks_managed_node_groups = {
    workers = { ami_type = "AL2023_x86_64_STANDARD" }
  }
}

module "karpenter" {
  source  = "terraform-aws-modules/eks/aws//modules/karpenter"
  version = "20.37.2"

  cluster_name                    = module.eks.cluster_name
  create_pod_identity_association = true
  enable_v1_permissions           = true
}

resource "helm_release" "karpenter" {
  name       = "karpenter"
  namespace  = "kube-system"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "karpenter"
  version    = "1.1.2"

  values = [yamlencode({
    settings = { clusterName = module.eks.cluster_name }
  })]

  depends_on = [module.karpenter]
}
