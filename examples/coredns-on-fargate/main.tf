# Tries to move CoreDNS to Fargate by declaring the one annotation that should change.
terraform {
  required_version = ">= 1.5"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 2.38"
    }
  }
}

variable "pod_execution_role_arn" {
  type = string
}

variable "private_subnet_ids" {
  type = list(string)
}

data "aws_eks_cluster" "this" {
  name = "storefront"
}

data "aws_eks_cluster_auth" "this" {
  name = data.aws_eks_cluster.this.name
}

provider "kubernetes" {
  host                   = data.aws_eks_cluster.this.endpoint
  cluster_ca_certificate = base64decode(data.aws_eks_cluster.this.certificate_authority[0].data)
  token                  = data.aws_eks_cluster_auth.this.token
}

resource "aws_eks_fargate_profile" "coredns" {
  cluster_name           = data.aws_eks_cluster.this.name
  fargate_profile_name   = "coredns"
  pod_execution_role_arn = var.pod_execution_role_arn
  subnet_ids             = var.private_subnet_ids

  selector {
    namespace = "kube-system"
    labels    = { "k8s-app" = "kube-dns" }
  }
}

resource "kubernetes_deployment_v1" "coredns" {
  metadata {
    name      = "coredns"
    namespace = "kube-system"
  }

  spec {
    template {
      metadata {
        annotations = { "eks.amazonaws.com/compute-type" = "fargate" }
      }
      spec {}
    }
  }
}
